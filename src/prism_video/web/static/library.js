// The library page: uploads, and the progress of jobs.
import { fetchPage, find, fromTemplate, pause, request, toast } from "./common.js";

const STAGES = {
  speech: "Listening",
  frames: "Looking through the video",
  screen: "Reading text on screen",
  actions: "Following the pointer",
  captions: "Describing pictures",
  anchor: "Matching words to pictures",
  windows: "Looking closer",
  write: "Writing the steps",
  save: "Saving",
};
const rows = new Map(); // by job id
const isSubtitles = (file) => /\.(srt|vtt|ass|ssa)$/i.test(file.name);
const stem = (file) => file.name.replace(/\.[^.]*$/, "");

function describe({ state, stage, error }) {
  if (state !== "running") {
    return error ?? { uploading: "Uploading", queued: "Waiting", done: "Ready", cancelled: "Cancelled" }[state];
  }
  const names = Object.keys(STAGES);
  if (stage in STAGES) return `${STAGES[stage]} (stage ${names.indexOf(stage) + 1} of ${names.length})`;
  if (stage === "download video") return "Downloading the video";
  return stage.startsWith("download ") ? `Downloading the model ${stage.slice(9)}, this once` : "Working";
}

function addRow(act) {
  const row = find("#jobs").appendChild(fromTemplate("job"));
  row.addEventListener("click", ({ target }) => target.dataset.action && act(target.dataset.action));
  return row;
}

function draw(row, job) {
  row.dataset.state = job.state;
  find("b", row).textContent = job.name;
  find("p", row).textContent = describe(job);
  const bar = find("progress", row);
  bar.hidden = !["uploading", "running"].includes(job.state);
  if (job.total) bar.value = job.done / job.total;
  else bar.removeAttribute("value");
  for (const control of row.querySelectorAll("[data-when]")) control.hidden = !control.dataset.when.includes(job.state);
  if (job.guide) find("a", row).href = `/guides/${job.guide}`;
}

async function actOn(id, action) {
  const [path, method] = action === "remove" ? ["", "DELETE"] : [`/${action}`, "POST"];
  await request(`/api/jobs/${id}${path}`, { method }).catch((error) => toast(error.message));
  await showJobs();
}

function track(job) {
  if (!rows.has(job.id)) rows.set(job.id, addRow((action) => actOn(job.id, action)));
  draw(rows.get(job.id), job);
}

async function showJobs() {
  const before = [...rows.keys()];
  const jobs = await (await request("/api/jobs")).json();
  let finished = false;
  for (const job of jobs) {
    if (job.state === "done" && !rows.has(job.id)) continue; // it is in the library below
    finished ||= job.state === "done" && rows.get(job.id).dataset.state !== "done";
    track(job);
  }
  for (const id of before.filter((id) => !jobs.some((job) => job.id === id))) {
    rows.get(id)?.remove();
    rows.delete(id);
  }
  if (finished) find("#library").replaceWith(find("#library", await fetchPage()));
}

// XMLHttpRequest, because fetch does not report an upload's progress.
function send(name, fields) {
  const body = new FormData();
  const options = { about: find("#about").value, checklist: find("#checklist").value };
  for (const [key, value] of Object.entries({ ...options, ...fields })) if (value) body.append(key, value);
  const upload = new XMLHttpRequest();
  const row = addRow(() => {
    upload.abort();
    row.remove();
  });
  const refuse = (error) => draw(row, { name, state: "refused", error });
  draw(row, { name, state: "uploading" });
  upload.upload.onprogress = ({ loaded, total }) => draw(row, { name, state: "uploading", done: loaded, total });
  upload.onerror = () => refuse("The upload was cut off: the file is too large, or PRISM has stopped.");
  upload.onload = () => {
    if (upload.status === 413) return refuse("This file is larger than the upload limit.");
    if (upload.status !== 202) return refuse(upload.response?.detail ?? `The upload failed (${upload.status}).`);
    row.remove();
    track(upload.response);
  };
  upload.responseType = "json";
  upload.open("POST", "/api/jobs");
  upload.send(body);
}

// Subtitles that come with the recording they are named after go with it.
function sendFiles(files) {
  const recordings = files.filter((file) => !isSubtitles(file));
  const chosen = files.length === 1 ? find("#subtitles").files[0] : null;
  const pairs = new Map(recordings.map((file) => [file, chosen]));
  for (const file of files.filter(isSubtitles)) {
    const named = recordings.findLast((recording) => file.name.startsWith(`${stem(recording)}.`));
    const owner = named ?? (files.length === 2 ? recordings[0] : null);
    pairs.set(owner ?? file, owner ? file : null);
  }
  for (const [file, subtitles] of pairs) send(file.name, { file, subtitles });
  find("#new-job").reset();
}

find("#files").addEventListener("change", ({ target }) => sendFiles([...target.files]));
find("#new-job").addEventListener("submit", (event) => {
  event.preventDefault();
  send(find("#url").value, { url: find("#url").value, subtitles: find("#subtitles").files[0] });
  event.target.reset();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files") || event.target.id === "subtitles") return;
    event.preventDefault();
    find("#new-job").classList.toggle("over", name === "dragover");
    if (name === "drop") sendFiles([...event.dataTransfer.files]);
  });
}
addEventListener("beforeunload", (event) => find('[data-state="uploading"]') && event.preventDefault());

for (;;) {
  await showJobs().catch((error) => toast(error.message));
  await pause(find('[data-state="running"], [data-state="queued"]') ? 500 : 2000);
}

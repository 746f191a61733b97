// The forms that reword a step or the guide. They save as the user types.
import { find, fromTemplate, toast } from "./common.js";
import { focusStep, inTurn, redraw, save } from "./saving.js";

const IDLE = 700; // milliseconds without typing before a save
let open = null;

function clock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
const seconds = (text) => text.replace(",", ".").split(":").reduce((total, part) => total * 60 + +part, 0);
const PARSERS = { start: seconds, end: seconds, needs: (text) => text.split("\n").filter((line) => line.trim()) };

export const isEditing = () => open !== null;

export function editStep(index, typed = {}) {
  const step = guideView.steps()[index];
  const { start, end } = step.dataset;
  const words = { title: find(".name", step).textContent, text: find(".text", step).dataset.text };
  const reopen = (typed) => {
    const distances = guideView.steps().map((other) => Math.abs(other.dataset.start - start));
    if (distances.length) editStep(distances.indexOf(Math.min(...distances)), typed);
  };
  const values = { ...words, start: clock(start), end: clock(end) };
  show("step-form", find(".body", step), { op: "change", step: index }, values, typed, reopen);
}

export function editGuide(typed = {}) {
  const needs = [...document.querySelectorAll(".needs li")].map((need) => need.textContent).join("\n");
  const values = { title: find("h1").textContent, summary: find(".summary")?.textContent ?? "", needs };
  show("guide-form", find("#heading"), { op: "describe" }, values, typed, editGuide);
}

// `typed` holds what the user had written when a conflict was found; it is saved only when they say so.
function show(template, place, operation, values, typed, reopen) {
  const form = place.appendChild(fromTemplate(template));
  const session = { form, operation, values, reopen, sent: "{}", saved: null, held: Object.keys(typed).length > 0 };
  open = session;
  for (const [name, value] of Object.entries({ ...values, ...typed })) form.elements[name].value = value;
  place.classList.toggle("editing", !session.held); // after a conflict, the other version stays in view
  if (session.held) find(".primary", form).textContent = "Save mine";
  form.elements.title.focus({ preventScroll: true });
  form.elements.title.select();
  form.scrollIntoView({ block: "nearest" });

  const autosave = () => inTurn(() => open === session && !session.held && flush(session));
  form.addEventListener("input", ({ target }) => {
    clearTimeout(session.timer);
    if (!target.matches(".clock")) session.timer = setTimeout(autosave, IDLE);
  });
  form.addEventListener("change", autosave);
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.now) return;
    form.elements[target.dataset.now].value = clock(guideView.player.currentTime);
    autosave();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.held = false;
    inTurn(closeForm).catch((error) => toast(error.message));
  });
  form.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    if (event.key === "Escape") inTurn(() => closeForm({ force: true })).catch((error) => toast(error.message));
  });
}

function typedValues({ form, values }) {
  const entries = Object.keys(values).map((name) => [name, form.elements[name].value]);
  return Object.fromEntries(entries.filter(([name, value]) => value !== values[name]));
}

// Whether everything typed is now saved. Each save replaces the last, so that one undo takes back the form.
async function flush(session) {
  const typed = typedValues(session);
  if (JSON.stringify(typed) === session.sent) return true;
  if (session.held || !session.form.checkValidity()) return false;
  const fields = Object.entries(typed).map(([name, value]) => [name, PARSERS[name]?.(value) ?? value]);
  try {
    session.saved = await save({ ...session.operation, ...Object.fromEntries(fields) }, session.saved !== null);
    session.sent = JSON.stringify(typed);
    return true;
  } catch (error) {
    toast(error.message);
    if (error.status === 409) {
      await redraw();
      open = null;
      session.reopen(typedValues(session));
      toast("This guide was changed somewhere else. Compare, then choose “Save mine”, or press Esc to keep theirs.");
    }
    return false;
  }
}

// Returns whether no form is left open. With `force`, what cannot be saved is dropped.
export async function closeForm({ force = false } = {}) {
  const session = open;
  if (!session) return true;
  if (!(await flush(session)) && (!force || open !== session)) {
    open?.form.reportValidity();
    return false;
  }
  await redraw();
  open = null;
  focusStep(session.saved?.step ?? session.operation.step);
  toast(session.saved?.notice ?? "");
  return true;
}

addEventListener("beforeunload", (event) => {
  if (!open || JSON.stringify(typedValues(open)) === open.sent) return;
  inTurn(() => flush(open));
  event.preventDefault();
});

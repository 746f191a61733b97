// The PDF's layout. The guide arrives as JSON strings, which Typst never reads as markup.
#let guide = json("instruction.json")
#let colour = json("colours.json").pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let say = guide.phrases
#let files = json("pictures.json")

#let direction(passage) = if passage.rtl { rtl } else { ltr }
#let plain(passage) = passage.runs.map(run => run.text).join(default: "")
#let inline(passage) = for run in passage.runs {
  if run.caution { text(weight: "bold", fill: colour.danger, run.text) } else if run.bold { strong(run.text) } else if run.code { highlight(fill: colour.panel, extent: 1pt, text(font: "DejaVu Sans Mono", size: 0.92em, run.text)) } else { run.text }
}
#let paragraph(passage) = block(width: 100%, { set text(dir: direction(passage)); inline(passage) })
// Times and labels read left to right on any page.
#let latin(body, ..style) = box({ set text(dir: ltr, ..style); body })
#let panel(fill, bar, body) = block(
  width: 100%, fill: fill, inset: 11pt, above: 14pt,
  stroke: if guide.rtl { (right: 3pt + bar) } else { (left: 3pt + bar) }, body,
)

#let han = (ja: "JP", ko: "KR").at(guide.language + "", default: "SC")
#set document(title: plain(guide.title))
#set text(
  font: ("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans")
    + ("Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Devanagari", "Noto Sans CJK " + han, "DejaVu Sans"),
  size: 10.5pt, fill: colour.ink, lang: if guide.language == none { "en" } else { guide.language },
  dir: direction(guide),
)
#set par(leading: 0.62em, spacing: 0.9em)
#set page(
  paper: "a4", margin: (x: 19mm, top: 20mm, bottom: 24mm),
  footer: context {
    set text(size: 8.5pt, fill: colour.muted)
    grid(
      columns: (1fr, auto), column-gutter: 2em, row-gutter: 0.7em,
      paragraph(guide.short_title),
      latin[#say.PAGE #counter(page).display() / #counter(page).final().first()],
      grid.cell(colspan: 2, latin(say.NOTICE, size: 7.5pt)),
    )
  },
)
// A long address or code has nowhere to break, and would run under the picture.
#show regex("[!-~]{32,}"): it => context {
  let parts = it.text.clusters().chunks(8).map(part => box(part.join())).join()
  if text.dir == rtl { latin(parts) } else { parts }
}
#show heading.where(level: 1): set text(size: 13pt)
#show heading.where(level: 1): set block(above: 20pt, below: 10pt)
#show heading.where(level: 2): it => block(
  width: 100%, fill: colour.panel, inset: 8pt, above: 14pt, below: 0pt, sticky: true,
  text(size: 11.5pt, fill: colour.accent, it.body),
)

#text(size: 8.5pt, weight: "bold", tracking: 0.08em, fill: colour.accent)[#upper(say.INSTRUCTION)]
#block(above: 10pt, below: 11pt, text(size: 22pt, weight: "bold", paragraph(guide.title)))
#text(size: 9.5pt, fill: colour.muted)[#latin(guide.source)#"  ·  "#latin(guide.facts)]
#block(above: 10pt, below: 14pt, line(length: 100%, stroke: 1.5pt + colour.accent))

#for passage in guide.summary { paragraph(passage) }

#if guide.warnings.len() > 0 {
  panel(colour.danger_panel, colour.danger, {
    block(sticky: true, text(weight: "bold", size: 11.5pt, fill: colour.danger)[#say.WARNINGS])
    for row in guide.warnings {
      block(breakable: false, grid(
        columns: (1fr, 20mm), column-gutter: 8pt, align: (start, end),
        paragraph(row.passage), latin(row.label, size: 9pt, fill: colour.at(row.colour)),
      ))
    }
  })
}

#if guide.notes.len() > 0 {
  panel(colour.panel, colour.muted, {
    block(sticky: true, text(weight: "bold")[#say.ABOUT])
    for note in guide.notes { text(size: 9.5pt, paragraph(note)) }
  })
}

#if guide.needs.len() > 0 {
  heading(say.NEEDS)
  let tick-box = move(dy: -0.5pt, square(size: 8.5pt, radius: 1.5pt, stroke: 0.7pt + colour.muted))
  grid(
    columns: (auto, 1fr) * 3, column-gutter: (6pt, 12pt) * 3, row-gutter: 9pt,
    ..guide.needs.map(need => (tick-box, inline(need))).flatten(),
  )
}

#if guide.checklist.len() > 0 {
  heading(say.CHECKLIST)
  set table.cell(breakable: false)
  table(
    columns: (1fr, auto, 20mm), align: (start, start, end),
    inset: (x, y) => (x: if x == 1 { 10pt } else { 0pt }, y: 6.5pt),
    stroke: (x, y) => (bottom: 0.5pt + colour.rule),
    table.header(..(say.ITEM, say.IN_THE_VIDEO, say.TIME).map(name => text(size: 9pt, fill: colour.muted, name))),
    ..guide.checklist.map(row => (
      paragraph(row.passage), latin(row.label, weight: "bold", fill: colour.at(row.colour)), latin(row.time),
    )).flatten(),
  )
}

#if guide.steps.any(step => step.chapter != none) {
  heading(say.CHAPTERS)
  set outline.entry(fill: text(fill: colour.muted, repeat(gap: 0.2em)[.]))
  show outline.entry: set block(above: 8pt)
  outline(title: none, target: heading.where(level: 2), indent: 0pt)
}

#let draw-step(step) = grid(
  columns: (auto, 1fr) + if step.pictures.len() > 0 { (auto,) }, column-gutter: 11pt,
  box(width: 24pt, height: 24pt, radius: 12pt, fill: colour.accent, align(
    center + horizon, text(fill: white, weight: "bold", size: 10pt, str(step.number)),
  )),
  {
    block(inset: (top: 2pt), below: 7pt, text(size: 12pt, weight: "bold", paragraph(step.title)))
    block(below: 10pt, text(size: 9pt, {
      latin(step.time, fill: colour.muted)
      h(1em)
      latin(step.mark, weight: "bold", fill: colour.at(step.mark_colour))
    }))
    for passage in step.body { paragraph(passage) }
  },
  ..if step.pictures.len() > 0 {
    (align(end, for picture in step.pictures.map(key => files.at(key)) {
      block(spacing: 5pt, breakable: false, radius: 3pt, clip: true, stroke: 0.5pt + colour.rule, image(
        picture.file, width: picture.width * 1mm, alt: plain(step.title),
      ))
    }),)
  },
)

#if guide.steps.len() > 0 { heading(say.STEPS) }
#for step in guide.steps {
  if step.chapter != none { heading(level: 2, inline(step.chapter)) }
  context {
    let body = draw-step(step)
    // A step that no page can hold must break, or its end would be cut off.
    let too-tall = measure(body, width: 172mm).height > 215mm
    block(
      width: 100%, breakable: too-tall, spacing: 0pt, inset: (y: 10pt),
      stroke: if step.chapter == none { (top: 0.5pt + colour.rule) }, body,
    )
  }
}

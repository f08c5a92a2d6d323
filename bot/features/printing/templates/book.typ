// The chronicle as a booklet: a title page, the cast, and the story. `layout.py` makes the data.

#import "style.typ": *

#let data = json("data.json")
#let ornament = align(center, stack(
  dir: ltr, spacing: 3mm,
  ..(line(length: 16mm, stroke: 0.5pt), rotate(45deg, square(size: 1.6mm, fill: black)))
    .map(align.with(horizon)),
  align(horizon, line(length: 16mm, stroke: 0.5pt)),
))

#show: styled.with(data.title)
// Half of a sheet that fits both A4 and Letter.
#set page(width: 5.5in, height: 210mm, margin: (inside: 19mm, outside: 15mm, y: 19mm))
#set par(leading: 0.6em, spacing: 0.8em)
#show heading.where(level: 1): it => {
  pagebreak(weak: true)
  v(6mm)
  align(center, text(size: 20pt, weight: "regular", tracking: 0.04em, smallcaps(it.body)))
  block(width: 100%, above: 4mm, below: 9mm, ornament)
}
#show heading.where(level: 2): it => block(
  width: 100%, above: 8mm, below: 4mm, inset: (bottom: 1.5mm), stroke: (bottom: faint), sticky: true,
  text(weight: "regular", fill: grey, caption(it.body)),
)

#page(margin: 12mm, rect(width: 100%, height: 100%, stroke: firm, inset: 1.2mm, rect(
  width: 100%, height: 100%, stroke: faint, inset: 10mm, align(center, {
    v(2fr)
    text(size: 12pt, tracking: 0.1em, smallcaps(if data.continued [The chronicle, continued] else [The chronicle]))
    block(above: 9mm, below: 9mm, text(size: 26pt, weight: "bold", data.title))
    ornament
    if data.story != () {
      let days = (data.story.first().date, data.story.last().date).dedup()
      block(above: 9mm, emph(days.join(" to ")))
    }
    v(3fr)
    aside[Printed on #data.date]
  }),
)))

#set page(footer: context align(center, aside(counter(page).display())))

#if data.cast != () [= The cast]
#for member in data.cast {
  let side = 27mm
  let picture = if member.portrait != none { portrait(member.portrait, side) } else {
    framed(side, align(center + horizon, text(size: 34pt, fill: luma(60%), member.name.first())))
  }
  block(below: 8mm, grid(columns: (side, 1fr), column-gutter: 5mm, picture, {
    block(below: 2.5mm, sticky: true, text(size: 15pt, weight: "bold", member.name))
    block(sticky: true, aside(dotted(member.byline)))
    par(emph(dotted(member.themes)))
    par(member.description)
  }))
}

#if data.story != () [= The story]
#let day = none
#for passage in data.story {
  if passage.date != day {
    day = passage.date
    heading(level: 2, day)
  }
  let has-story = passage.story != ""
  block(above: 4.5mm, below: 2.5mm, sticky: has-story, {
    text(weight: if has-story { "bold" } else { "regular" }, passage.sentence)
  })
  if has-story { pad(left: 5mm, par(justify: true, passage.story)) }
}

#block(width: 100%, above: 10mm, {
  if data.continues { align(center, emph[Continued in the next part]) } else { ornament }
})

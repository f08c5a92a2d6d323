// Character sheets, each from a new page. `layout.py` makes the data.

#import "style.typ": *

#let data = json("data.json")
#let (width, height) = (182mm, 248mm)
#let gutter = 8mm
#let most-ticks = 60
// A longer list takes both columns.
#let most-in-a-column = 16

#show: styled.with(data.title)
// As wide as A4 and as tall as Letter, so that it fits both.
#set page(width: 210mm, height: 11in, margin: (x: 14mm, top: 14mm, bottom: 11in - 14mm - height))
#set par(spacing: 0.7em, leading: 0.5em)
#set block(spacing: 0pt)
#show heading.where(level: 2): it => block(
  width: 100%, above: 5mm, below: 0pt, inset: (bottom: 1.4mm), stroke: (bottom: firm), sticky: true,
  text(size: 11.5pt, tracking: 0.05em, smallcaps(it.body)),
)

#let ruled(body, pitch: 7mm, breakable: true) = block(
  width: 100%, stroke: (bottom: faint), inset: (y: (pitch - 2.4mm) / 2), breakable: breakable, body,
)
#let empty-lines(count, pitch: 7mm) = for _ in range(count) {
  block(width: 100%, height: pitch, stroke: (bottom: faint))
}
#let to-fill(label) = block(
  width: 100%, height: 12mm, stroke: (bottom: firm), inset: (bottom: 1.2mm),
  align(bottom, text(fill: grey, caption(label))),
)
#let ticks(count) = range(count).chunks(5).map(five => box(stack(
  dir: ltr, spacing: 0.6mm, ..five.map(_ => square(size: 3.5mm, stroke: 0.5pt, radius: 0.4mm)),
))).join(h(2mm, weak: true) + sym.zws)
#let tile(label, value, height: 9mm) = block(
  width: 100%, stroke: firm, radius: 1.5mm, inset: (x: 1mm, top: 1.8mm), breakable: false,
  align(center, {
    text(size: 8.5pt, caption(label))
    block(height: height, align(horizon, text(size: 17pt, weight: "bold", value)))
  }),
)

#let head(sheet) = {
  let words = if sheet.name == "" {
    text(size: 20pt, weight: "bold", sheet.game)
    v(2mm)
    to-fill[Name]
    grid(columns: (1fr, 1fr), gutter: 5mm, to-fill[Player], to-fill[Level or tier])
  } else {
    let size = if sheet.name.clusters().len() > 28 { 18pt } else { 30pt }
    block(below: 3.5mm, heading(text(size: size, sheet.name)))
    caption(dotted(sheet.byline))
  }
  let is-short = sheet.description.len() < 500 and sheet.description.split("\n").len() < 6
  let description = if sheet.description != "" { block(above: 4mm, emph(sheet.description)) }
  let picture = if sheet.portrait == none {
    framed(34mm, align(center + bottom, pad(2mm, text(fill: luma(55%), caption[Portrait]))))
  } else { portrait(sheet.portrait, 34mm) }
  grid(columns: (1fr, auto), gutter: gutter, words + if is-short { description }, picture)
  if not is-short { description }
}

// As many to a row as their labels allow, in rows of one length.
#let tiles(part) = {
  let longest = calc.max(3, ..part.rows.map(row => row.label.clusters().len()))
  let fit = calc.clamp(calc.floor(182 / (longest * 1.55 + 4)), 2, 12)
  let across = calc.ceil(part.rows.len() / calc.ceil(part.rows.len() / fit))
  // In a single row, a long label takes its room from the short ones.
  let columns = if across < part.rows.len() { (1fr,) * across } else {
    part.rows.map(row => calc.max(row.label.clusters().len() + 2, 11) * 1fr)
  }
  v(2.2mm)
  grid(columns: columns, gutter: 1.8mm, ..part.rows.map(row => tile(row.label, row.value)))
}

#let pool(pool) = {
  let has-maximum = pool.maximum != none
  let count = if has-maximum { pool.maximum } else { 45 }
  grid(
    columns: (17mm, 1fr), column-gutter: 2.5mm,
    tile[Max #pool.name][#pool.maximum],
    {
      if count <= most-ticks { par(leading: 1mm, ticks(count)) } else { tile[Now][] }
      if pool.current != pool.maximum { block(above: 1.5mm, aside[#pool.current left when printed]) }
    },
  )
}

#let checks(spheres) = {
  v(2.2mm)
  grid(
    columns: (auto, auto, auto, auto, auto, 1fr), column-gutter: 4mm, row-gutter: 2mm, align: horizon,
    ..spheres.map(each => (
      caption(each.sphere), aside[checks], ticks(10), aside[severe], ticks(5),
      if each.severe > 0 { aside[#each.severe severe when printed] } else [],
    )).flatten(),
  )
}

#let lines-in-row(row) = {
  let lines = row.notes.map(note => note.split("\n")).flatten()
  1 + lines.map(line => 0.6 + line.len() / 130).sum(default: 0)
}

#let words-of(row) = {
  let is-number = not row.value.contains(" ")
  let is-long = row.value.len() > 24
  let label = if row.label == "" { text(fill: luma(55%), size: 8pt, emph(row.hint)) } else {
    row.label + if row.starred [ #sym.star.filled]
  }
  if is-long { label } else {
    grid(
      columns: (1fr, auto), gutter: 3mm, align: bottom,
      label, if is-number { strong(row.value) } else { text(size: 9.5pt, row.value) },
    )
  }
  for note in if is-long { (row.value,) } + row.notes {
    block(above: 1.6mm, inset: (left: 3mm), aside(note))
  }
}

#let entry(row, pitch) = if row.label + row.value == "" { empty-lines(1, pitch: pitch) } else {
  ruled(pitch: pitch, breakable: lines-in-row(row) > 6, words-of(row))
}

#let spare-lines(part, room) = if not part.can_grow { 0 } else if part.rows == () {
  calc.max(1, room.spare)
} else { room.spare }

#let lines-in(part, room) = {
  1.5 + spare-lines(part, room) + part.rows.map(lines-in-row).sum(default: 0)
}

#let lines-of(part, room) = (
  ..part.rows.map(row => entry(row, room.pitch)),
  ..(empty-lines(1, pitch: room.pitch),) * spare-lines(part, room),
)

// In order, down the left and then the right, split where the two come out most even.
#let side-by-side(parts, room) = if parts.len() > 0 {
  let length(side) = side.map(part => lines-in(part, room)).sum(default: 0)
  let listed(part) = heading(level: 2, part.title) + lines-of(part, room).join()
  let splits = range(parts.len(), 0, step: -1).map(at => (parts.slice(0, at), parts.slice(at)))
  let sides = splits.sorted(key: sides => calc.max(..sides.map(length))).first()
  v(5mm, weak: true)
  grid(
    columns: if parts.len() == 1 { 1fr } else { (1fr, 1fr) }, column-gutter: gutter,
    ..sides.filter(side => side != ()).map(side => side.map(listed).join()),
  )
}

#let lists(parts, room) = {
  let short = ()
  for part in parts {
    if part.rows.len() <= most-in-a-column { short.push(part) } else {
      side-by-side(short, room)
      short = ()
      heading(level: 2, part.title)
      grid(columns: (1fr, 1fr), column-gutter: gutter, ..lines-of(part, room))
    }
  }
  side-by-side(short, room)
}

// Whatever is left of the last page.
#let notes = block(height: 1fr, width: 100%, layout(left => {
  let count = calc.floor((left.height - 10mm) / 7mm)
  if count > 0 {
    block(height: 5mm)
    block(heading(level: 2)[Notes])
    empty-lines(count)
  }
}))

#let whole(sheet, room) = {
  head(sheet)
  for part in sheet.blocks.filter(part => part.columns > 1 and part.rows != ()) {
    heading(level: 2, part.title)
    tiles(part)
  }
  if sheet.pools != () {
    v(3mm)
    grid(columns: (1fr, 1fr), column-gutter: gutter, row-gutter: 3mm, ..sheet.pools.map(pool))
  }
  lists(sheet.blocks.filter(part => part.columns == 1), room)
  let has-stars = sheet.blocks.any(part => part.rows.any(row => row.starred))
  let remarks = (if has-stars [#sym.star.filled revealed in play], sheet.to_spend)
  block(above: 2.5mm, aside(dotted(remarks.filter(each => each not in (none, "")))))
  if sheet.checks != () {
    heading(level: 2)[Checks]
    checks(sheet.checks)
  }
  if sheet.prose != () {
    heading(level: 2)[About]
    let is-brief = sheet.prose.len() > 1 and sheet.prose.all(part => part.text.len() < 36)
    grid(
      columns: if is-brief { (1fr, 1fr) } else { 1fr }, column-gutter: gutter,
      ..sheet.prose.map(part => ruled(pitch: room.pitch, caption(part.label) + h(3mm) + part.text)),
    )
  }
  if sheet.sealed != () {
    heading(level: 2)[Sealed: for no other eyes]
    sheet.sealed.map(ruled).join()
  }
}

// From the roomiest to the tightest: spare lines in each list, their height, and space for notes.
#let rooms = (
  (spare: 9, pitch: 7mm, notes: 80mm),
  (spare: 6, pitch: 7mm, notes: 45mm),
  (spare: 4, pitch: 7mm, notes: 0mm),
  (spare: 3, pitch: 6.5mm, notes: 0mm),
  (spare: 2, pitch: 6.2mm, notes: 0mm),
  (spare: 1, pitch: 5.8mm, notes: 0mm),
  (spare: 0, pitch: 5mm, notes: 0mm),
)
#let flowing = (spare: 2, pitch: 6.5mm)

// The roomiest that keeps to one page, if any does.
#let room-for(sheet) = {
  let fits(room) = measure(whole(sheet, room), width: width).height + room.notes <= height
  let could-fit = sheet.blocks.map(part => part.rows.len()).sum(default: 0) < 100
  if could-fit and fits(rooms.last()) { rooms.find(fits) } else { flowing }
}

#for sheet in data.sheets {
  let origin = if sheet.name == "" { (sheet.game,) } else { (sheet.name, data.campaign, data.date) }
  page(footer: context aside(dotted(origin) + h(1fr) + counter(page).display()), {
    counter(page).update(1)
    context whole(sheet, room-for(sheet))
    notes
  })
}

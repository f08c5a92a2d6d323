// What every page shares. All of it is black or grey, for any printer.

#let typeface = "Libertinus Serif"
#let grey = luma(35%)
#let faint = 0.4pt + luma(62%)
#let firm = 0.8pt + black

#let styled(title, body) = {
  set document(title: title, date: none)
  set text(font: typeface, size: 10.5pt)
  // A word that is longer than its column may break anywhere.
  show regex("[^\s\u{200b}]{24,}"): word => word.text.clusters().chunks(4).map(array.join).join(sym.zws)
  body
}

#let aside(body) = text(size: 8.5pt, fill: grey, body)
#let caption(body) = text(size: 9.5pt, tracking: 0.04em, smallcaps(body))
#let dotted(parts) = parts.join(" · ")

#let framed(side, body) = box(
  width: side, height: side, stroke: firm, radius: 1.5mm, clip: true, body,
)
#let portrait(file, side) = framed(side, image(file, width: 100%, height: 100%, fit: "contain"))

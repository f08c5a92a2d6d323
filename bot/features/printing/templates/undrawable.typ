// Which of these characters no font has. Typst draws them all as one empty box, and says nothing.

#import "style.typ": typeface

#set text(font: typeface, top-edge: "bounds", bottom-edge: "bounds")
#context {
  // Unicode promises never to assign this one.
  let empty-box = measure("\u{10ffff}")
  metadata(json(bytes(sys.inputs.characters)).filter(each => measure(each) == empty-box))
}

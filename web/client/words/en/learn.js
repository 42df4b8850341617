// The words of the lessons.
export default {
  "learn.lessons": "Lessons",
  "learn.next": "Next lesson",
  "learn.play": "On to the levels",
  "learn.board": "The lesson's board",
  "learn.show": "Show me",
  "learn.begin": "Press a light, or use the arrows and Enter.",
  "learn.restart": "Start over",
  "learn.bottomLit": "Bottom row lit at",
  "learn.pressTop": "Press the top row at",
  "learn.lookup": "Bottom row → press on top",
  "learn.soFar": "{presses} so far.",

  "lesson.one": "One press, five lights",
  "lesson.one.text":
    "Your aim is a dark board. A press flips a light and the four beside it: those that were on go off, and those that were off come on.",
  "lesson.one.moral": "That is the Cross rule, the classic one.",
  "lesson.overlap": "Presses overlap",
  "lesson.overlap.text":
    "A light that is flipped twice is back as it was, so crosses that overlap leave gaps. At an edge the cross is cut short. Two presses clear this board.",
  "lesson.overlap.moral": "Order never matters, and pressing a light again takes the press back.",
  "lesson.rect": "The Rectangle rule",
  "lesson.rect.text":
    "Here a press flips every light from the top left corner to it. Start with the last light that is on: the lowest row, furthest right.",
  "lesson.rect.moral": "Always pressing the last light clears any Rectangle board in the fewest presses.",
  "lesson.torus": "The Torus rule",
  "lesson.torus.text":
    "This is the cross again, but the edges wrap around: an arm that leaves on one side comes back on the other. One press clears this board.",
  "lesson.torus.moral": "On a torus every press flips five lights, even in a corner.",
  "lesson.chase": "Chase the lights",
  "lesson.chase.text":
    "There is a method. Press under each light in the top row, which turns that row dark. Then do the same for the next row, and so on down.",
  "lesson.chase.moral": "That chase ended in the dark. Most leave a few lights in the bottom row.",
  "lesson.bottom": "The bottom row",
  "lesson.bottom.text":
    "On 5×5, a chase can leave only seven patterns. Find yours below, press the marked lights in the top row, and chase once more.",
  "lesson.bottom.moral": "Chase, look up, chase: that clears every 5×5 board that can be cleared.",
  "lesson.alone": "On your own",
  "lesson.alone.text": "A board dealt at random. Chase the lights down, look up the bottom row, and chase again.",
  "lesson.alone.moral":
    "You can now clear any classic board. Chasing is seldom the shortest way, and finding that is the game.",
  "why.title": "Why it works",
  "why.order": "Order does not matter",
  "why.order.text":
    "Three presses clear this board. Is there an order in which they do not? Guess first, and then try.",
  "why.order.press": "Press A, B and C, in any order.",
  "why.order.again": "Dark after {orders}. Now begin with another letter.",
  "why.order.moral": "A light only counts how often it is flipped, and a sum is the same in any order.",
  "why.twice": "Twice is never",
  "why.twice.text":
    "Make a mess. Each light that you have pressed an odd number of times gets a dot. Then press the dots away.",
  "why.twice.count": {
    one: "{presses} so far, and {n} still counts.",
    other: "{presses} so far, and {n} still count.",
  },
  "why.twice.moral":
    "A second press undoes the first, however late it comes. So a solution is a choice for each light: once, or not at all.",
  "why.top": "The top row decides everything",
  "why.top.text":
    "Once the top row is pressed, only the light below can still turn one of its lights off. So every further press is forced, row by row.",
  "why.top.press": "Choose presses in the top row. The forced ones follow as dots.",
  "why.top.leaves": "{n} forced presses follow, and flip just these lights in the bottom row.",
  "why.top.dark": "{n} forced presses follow, and nothing changes at all.",
  "why.top.moral": "The 32 top rows flip only seven patterns, or nothing. Read that backwards, and you have the table.",
  "why.impossible": "Some boards cannot be solved",
  "why.impossible.text":
    "One light is on. Try to turn it off, and count the dotted lights that are on after each press.",
  "why.impossible.moral":
    "The count stays odd, and a dark board would need zero. Only one 5×5 board in four can be solved.",
};

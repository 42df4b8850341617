// The words of the levels, and of play with no network.
export default {
  "levels.about": "Clear a board at par for three stars. Play them in any order.",
  "levels.play": "Play level {n}",
  "levels.stars": "{won} of {all} stars",
  "levels.perfect": "Every level at par. Not a light is left on.",
  "levels.device": "Take your stars to another device",

  "level.title": "Level {n}",
  "level.par": "Par {par}",
  "level.best": "New best!",
  "level.atPar": "That is par: there is no shorter way.",
  "level.overPar": "Three stars: {presses}, no hint.",
  "level.hinted": "The third star takes no hint.",
  "level.next": "Next level",
  "level.nextChapter": "Next chapter",
  "level.again": "Try again",
  "level.all": "All levels",
  "level.none": "There is no such level",
  "level.none.about": "The levels go from 1 to {n}.",
  "level.unstored": "This browser lets the game store nothing, so your stars are not kept.",

  "chapter.patterns": "Patterns",
  "chapter.patterns.idea":
    "Look for crosses, and press their middles. Where two overlap, the lights that they share are dark, and that may be a middle.",
  "chapter.edges": "Edges",
  "chapter.edges.idea":
    "At an edge the cross loses an arm, and in a corner two. Few presses reach a corner, so start there.",
  "chapter.chasing": "Chasing",
  "chapter.chasing.idea":
    "Press under each light in the top row, then in the next row, and so on down. If lights are left, restart and chase from another side.",
  "chapter.shortcuts": "Beating the chase",
  "chapter.shortcuts.idea":
    "A chase from the top clears each of these, but takes too long. The short way presses in the top row too: find where, then chase.",
  "chapter.rect": "Rectangles",
  "chapter.rect.idea":
    "Every press flips a rectangle that reaches to the top left corner. Work backwards, from the lowest light furthest right.",
  "chapter.torus": "Wrap-around",
  "chapter.torus.idea":
    "An arm that leaves on one side comes back on the other. A stray light at an edge may belong to a cross on the far side.",
  "chapter.diagonal": "Diagonals",
  "chapter.diagonal.idea":
    "Picture a chessboard: an X stays on its own colour. So each board is two puzzles, and you can solve one at a time.",
  "chapter.holes": "Holes",
  "chapter.holes.idea":
    "The cross again, but a hole cuts off an arm as an edge does. Start at tips and narrow places, which few presses reach.",
  "chapter.wirings": "Wirings",
  "chapter.wirings.idea":
    "Now each light has its own wiring. Find a lit one that few lines lead to, and ask which of them must be pressed.",

  "offline.title": "This page needs the network",
  "offline.about": "The server cannot be reached. The levels, Learn and links to boards work without it.",
  "offline.levels": "Play the levels",
  "offline.language": "The language that you chose will load once the server can be reached.",
};

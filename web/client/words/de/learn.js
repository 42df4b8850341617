/** @type {Record<keyof typeof import("../en/learn.js").default, import("../en/index.js").Phrase>} */
export default {
  "learn.lessons": "Lektionen",
  "learn.next": "Nächste Lektion",
  "learn.play": "Weiter zu den Leveln",
  "learn.board": "Das Brett der Lektion",
  "learn.show": "Zeig es mir",
  "learn.begin": "Drücke ein Licht, oder nutze Pfeile und Eingabetaste.",
  "learn.restart": "Von vorn",
  "learn.bottomLit": "Unterste Zeile an bei",
  "learn.pressTop": "Drücke die oberste Zeile bei",
  "learn.lookup": "Unterste Zeile → oben drücken",
  "learn.soFar": "Bisher {presses}.",

  "lesson.one": "Ein Zug, fünf Lichter",
  "lesson.one.text":
    "Dein Ziel ist ein dunkles Brett. Ein Zug schaltet ein Licht und die vier daneben um: Was an war, geht aus, und was aus war, geht an.",
  "lesson.one.moral": "Das ist die Regel Kreuz, die klassische.",
  "lesson.overlap": "Züge überlappen sich",
  "lesson.overlap.text":
    "Ein Licht, das zweimal umgeschaltet wird, ist wieder wie vorher. Wo sich Kreuze überlappen, bleiben also Lücken. Am Rand ist das Kreuz abgeschnitten. Zwei Züge lösen dieses Brett.",
  "lesson.overlap.moral": "Die Reihenfolge ist immer egal, und wer ein Licht noch einmal drückt, nimmt den Zug zurück.",
  "lesson.rect": "Die Regel Rechteck",
  "lesson.rect.text":
    "Hier schaltet ein Zug alle Lichter von der linken oberen Ecke bis zum gedrückten um. Beginne mit dem letzten Licht, das an ist: unterste Zeile, ganz rechts.",
  "lesson.rect.moral": "Wer immer das letzte Licht drückt, löst jedes Rechteck-Brett mit den wenigsten Zügen.",
  "lesson.torus": "Die Regel Torus",
  "lesson.torus.text":
    "Das ist wieder das Kreuz, aber die Ränder hängen zusammen: Ein Arm, der auf einer Seite hinausragt, kommt auf der anderen wieder herein. Ein Zug löst dieses Brett.",
  "lesson.torus.moral": "Auf einem Torus schaltet jeder Zug fünf Lichter um, sogar in einer Ecke.",
  "lesson.chase": "Jage die Lichter",
  "lesson.chase.text":
    "Es gibt eine Methode. Drücke unter jedem Licht der obersten Zeile, dann ist diese Zeile dunkel. Mach dasselbe mit der nächsten Zeile, und so weiter bis unten.",
  "lesson.chase.moral": "Diese Jagd endete im Dunkeln. Meist bleiben in der untersten Zeile ein paar Lichter übrig.",
  "lesson.bottom": "Die unterste Zeile",
  "lesson.bottom.text":
    "Auf 5×5 kann eine Jagd nur sieben Muster übrig lassen. Suche deines unten, drücke die markierten Lichter in der obersten Zeile und jage noch einmal.",
  "lesson.bottom.moral": "Jagen, nachschlagen, jagen: So löst du jedes lösbare 5×5-Brett.",
  "lesson.alone": "Jetzt du",
  "lesson.alone.text":
    "Ein zufälliges Brett. Jage die Lichter nach unten, schlage die unterste Zeile nach und jage noch einmal.",
  "lesson.alone.moral":
    "Jetzt kannst du jedes klassische Brett lösen. Die Jagd ist selten der kürzeste Weg, und den zu finden ist das eigentliche Spiel.",
};

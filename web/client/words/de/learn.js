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
  "why.title": "Warum es funktioniert",
  "why.order": "Die Reihenfolge ist egal",
  "why.order.text":
    "Drei Züge lösen dieses Brett. Gibt es eine Reihenfolge, in der es nicht klappt? Erst raten, dann ausprobieren.",
  "why.order.press": "Drücke A, B und C, in beliebiger Reihenfolge.",
  "why.order.again": "Dunkel nach {orders}. Beginne jetzt mit einem anderen Buchstaben.",
  "why.order.moral":
    "Ein Licht zählt nur, wie oft es umgeschaltet wird, und eine Summe ist in jeder Reihenfolge gleich.",
  "why.twice": "Zweimal ist keinmal",
  "why.twice.text":
    "Richte ein Durcheinander an. Jedes Licht, das du ungerade oft gedrückt hast, bekommt einen Punkt. Drücke dann die Punkte weg.",
  "why.twice.count": { one: "Bisher {presses}, und {n} zählt noch.", other: "Bisher {presses}, und {n} zählen noch." },
  "why.twice.moral":
    "Ein zweiter Zug hebt den ersten auf, egal wie spät. Eine Lösung ist also eine Wahl für jedes Licht: einmal oder gar nicht.",
  "why.top": "Die oberste Reihe entscheidet alles",
  "why.top.text":
    "Ist die oberste Reihe gedrückt, kann nur noch das Licht darunter eines ihrer Lichter ausschalten. Jeder weitere Zug ist also erzwungen, Reihe für Reihe.",
  "why.top.press": "Wähle Züge in der obersten Reihe. Die erzwungenen folgen als Punkte.",
  "why.top.leaves": "{n} erzwungene Züge folgen und schalten nur diese Lichter unten um.",
  "why.top.dark": "{n} erzwungene Züge folgen, und es ändert sich gar nichts.",
  "why.top.moral":
    "Die 32 obersten Reihen schalten nur sieben Muster um, oder nichts. Rückwärts gelesen ist das die Tabelle.",
  "why.impossible": "Manche Bretter sind unlösbar",
  "why.impossible.text":
    "Ein Licht ist an. Versuch, es auszuschalten, und zähle nach jedem Zug die leuchtenden Lichter mit Punkt.",
  "why.impossible.moral":
    "Die Anzahl bleibt ungerade, und ein dunkles Brett bräuchte null. Nur jedes vierte 5×5-Brett ist lösbar.",
};

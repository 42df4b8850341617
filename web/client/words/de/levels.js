// The words of the levels, and of play with no network.
export default {
  "levels.about": "Löse ein Brett mit Par, und du bekommst drei Sterne. Die Reihenfolge ist frei.",
  "levels.play": "Level {n} spielen",
  "levels.stars": "{won} von {all} Sternen",
  "levels.perfect": "Jedes Level mit Par. Kein Licht brennt mehr.",
  "levels.device": "Nimm deine Sterne auf ein anderes Gerät mit",

  "level.title": "Level {n}",
  "level.par": "Par {par}",
  "level.best": "Neuer Rekord!",
  "level.atPar": "Das ist Par: Kürzer geht es nicht.",
  "level.overPar": "Drei Sterne: {presses}, kein Tipp.",
  "level.hinted": "Drei Sterne gibt es ohne Tipp.",
  "level.next": "Nächstes Level",
  "level.nextChapter": "Nächstes Kapitel",
  "level.again": "Noch einmal",
  "level.all": "Alle Level",
  "level.none": "Dieses Level gibt es nicht",
  "level.none.about": "Die Level gehen von 1 bis {n}.",
  "level.unstored": "Dieser Browser lässt das Spiel nichts speichern, darum bleiben deine Sterne nicht erhalten.",

  "chapter.patterns": "Muster",
  "chapter.patterns.idea":
    "Suche Kreuze und drücke ihre Mitte. Wo sich zwei überlappen, bleiben die gemeinsamen Lichter dunkel, manchmal auch eine Mitte.",
  "chapter.edges": "Ränder",
  "chapter.edges.idea":
    "Am Rand fehlt dem Kreuz ein Arm, in der Ecke fehlen zwei. Nur wenige Züge erreichen eine Ecke, also fang dort an.",
  "chapter.chasing": "Lichter jagen",
  "chapter.chasing.idea":
    "Drücke unter jedes Licht der obersten Zeile, dann Zeile für Zeile weiter. Bleiben Lichter übrig, starte neu und jage von einer anderen Seite.",
  "chapter.shortcuts": "Kürzer als die Jagd",
  "chapter.shortcuts.idea":
    "Die Jagd von oben löst jedes dieser Bretter, braucht aber zu lange. Der kurze Weg drückt auch in der obersten Zeile: Finde heraus, wo, und jage dann.",
  "chapter.rect": "Rechtecke",
  "chapter.rect.idea":
    "Jeder Zug schaltet ein Rechteck bis zur Ecke oben links um. Arbeite rückwärts, vom untersten Licht ganz rechts aus.",
  "chapter.torus": "Über den Rand",
  "chapter.torus.idea":
    "Ein Arm, der auf einer Seite hinausragt, kommt auf der anderen zurück. Ein einzelnes Licht am Rand kann zu einem Kreuz gegenüber gehören.",
  "chapter.diagonal": "Diagonalen",
  "chapter.diagonal.idea":
    "Denk an ein Schachbrett: Ein X bleibt auf seiner Farbe. Jedes Brett besteht also aus zwei Rätseln, die du nacheinander lösen kannst.",
  "chapter.holes": "Löcher",
  "chapter.holes.idea":
    "Wieder das Kreuz, doch ein Loch kappt einen Arm wie ein Rand. Beginne an Spitzen und Engstellen, die nur wenige Züge erreichen.",
  "chapter.wirings": "Verdrahtungen",
  "chapter.wirings.idea":
    "Jetzt hat jedes Licht seine eigene Verdrahtung. Suche ein leuchtendes, zu dem wenige Linien führen, und überlege, welche davon du brauchst.",

  "offline.title": "Diese Seite braucht das Netz",
  "offline.about": "Der Server ist nicht erreichbar. Level, Lektionen und Links zu Brettern gehen auch ohne ihn.",
  "offline.levels": "Level spielen",
  "offline.language": "Die gewählte Sprache wird geladen, sobald der Server erreichbar ist.",
};

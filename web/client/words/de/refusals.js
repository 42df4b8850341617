// The German is model-written.
/** @type {typeof import("../en/refusals.js").default} */
export default {
  "refusal.unknown": "Etwas ist schiefgegangen. Versuch es noch einmal.",

  "refusal.out_of_bounds": "Dieses Licht liegt nicht auf dem Brett.",
  "refusal.not_playing": "Das geht an dieser Stelle des Spiels nicht.",
  "refusal.not_playing.not_started": "Die Runde hat noch nicht begonnen.",
  "refusal.not_playing.finished": "Die Runde ist schon vorbei.",
  "refusal.not_playing.editing": "Der Gastgeber zeichnet das Brett noch.",
  "refusal.not_playing.not_editing": "Der Editor wurde geschlossen.",
  "refusal.not_playing.not_racing": "Du bist gerade nicht im Rennen.",
  "refusal.not_playing.no_shared_board":
    "Züge lassen sich nur zurücknehmen, solange ihr gemeinsam auf einem Brett spielt.",
  "refusal.wrong_round": "Das kam zu spät: Eine neue Runde hat begonnen.",
  "refusal.collision": "Jemand aus deinem Team hat dieses Licht gerade gedrückt, deshalb zählt dein Zug nicht.",
  "refusal.district_done": "Dieses Viertel ist fertig und bleibt dunkel.",
  "refusal.not_allowed.hole": "Das ist ein Loch, dort gibt es kein Licht.",
  "refusal.nothing_to_undo": "Du hast keinen Zug mehr, den du zurücknehmen kannst.",
  "refusal.not_allowed": "Das geht in diesem Raum nicht.",
  "refusal.not_allowed.no_hints": "In diesem Rennen gibt es keine Tipps.",
  "refusal.not_allowed.race_restart": "Ein Rennen lässt sich nicht neu starten.",
  "refusal.not_allowed.not_racing": "Aufgeben kannst du nur in einem Rennen.",
  "refusal.not_allowed.no_more_rounds":
    "In diesem Raum gibt es keine weitere Runde. Starte ein neues Spiel, um weiterzuspielen.",
  "refusal.not_allowed.round_full": "In dieser Runde haben schon zu viele mitgespielt. Warte auf die nächste.",

  "refusal.not_allowed.mid_round": "Das Spiel lässt sich nur zwischen den Runden ändern.",
  "refusal.not_allowed.yourself": "Das geht nur bei anderen, nicht bei dir selbst.",
  "refusal.not_allowed.too_many_bots": "Ein Raum kann höchstens {max} Bots haben.",
  "refusal.not_host": "Das kann nur der Gastgeber.",
  "refusal.not_host.editor": "Nur der Gastgeber kann das Brett ändern.",
  "refusal.no_such_player": "Diese Person ist nicht mehr im Raum.",
  "refusal.unsolvable": "Dieses Brett ist mit dieser Regel nicht lösbar. Ändere ein paar Lichter.",
  "refusal.already_solved": "Alle Lichter sind schon aus. Schalte zuerst welche ein.",
  "refusal.bad_settings": "Diese Einstellungen passen nicht zusammen. Prüfe sie und versuch es noch einmal.",
  "refusal.bad_settings.size": "In dieser Spielart kann ein Brett 1 bis {max} Lichter breit und hoch sein.",
  "refusal.bad_settings.small_torus": "Diese Regel braucht ein Brett von mindestens 3×3.",
  "refusal.bad_settings.wiring": "Die Verdrahtung passt nicht zu diesem Brett.",
  "refusal.bad_settings.district_game": "Viertel gibt es nur auf einem gemeinsamen Brett, das nicht verdrahtet ist.",
  "refusal.bad_settings.district_size":
    "Ein Viertel ist {min} bis {max} Lichter breit und muss in Breite und Höhe des Bretts aufgehen.",
  "refusal.bad_settings.old_room": "Dieser Raum ist zu alt für ein solches Brett. Öffne einen neuen Raum.",
  "refusal.bad_settings.seats": "Diese Spielart hat {min} bis {max} Plätze.",
  "refusal.bad_settings.seats_taken": {
    one: "Eine Person ist hier und braucht einen Platz.",
    other: "{n} Leute sind hier, also braucht der Raum mindestens {n} Plätze.",
  },
  "refusal.bad_settings.too_many_bots": "Das sind zu viele Bots. Die Obergrenze ist hier {max}.",
  "refusal.par_unreachable": "Es wurde kein Brett mit diesem Par gefunden. Wähle ein niedrigeres Par.",
  "refusal.par_unreachable.not_found":
    "Es wurde kein {width}×{height}-Brett mit Par {par} gefunden. Wähle ein niedrigeres Par oder ein größeres Brett.",

  "refusal.muted": "Der Gastgeber hat dich stummgeschaltet.",
  "refusal.bad_text": "Dieser Text lässt sich nicht verwenden. Versuch es mit einem anderen.",
  "refusal.bad_text.too_long": "Das ist zu lang. Verwende höchstens {max} Zeichen.",
  "refusal.bad_text.blank": "Gib mindestens ein sichtbares Zeichen ein.",
  "refusal.too_fast": "Das war zu schnell. Warte kurz und versuch es noch einmal.",
  "refusal.too_fast.chat": "Du schreibst zu schnell. Warte kurz.",
  "refusal.too_fast.room_chat": "Im Chat ist gerade sehr viel los. Schick das gleich noch einmal.",
  "refusal.too_fast.solver": "Aus deinem Netz wurden viele Bretter oder Tipps angefordert. Warte ein paar Sekunden.",

  "refusal.room_not_found": "Diesen Raum gibt es nicht mehr, oder der Link ist falsch.",
  "refusal.room_full": "Alle Plätze sind besetzt. Du kannst zuschauen.",
  "refusal.room_full.reserved": "Die Plätze in diesem Raum sind für andere reserviert. Du kannst zuschauen.",
  "refusal.room_full.no_seat_for_bot": "Für einen Bot ist kein Platz frei. Füge zuerst Plätze hinzu.",
  "refusal.upgrade_needed": "Dieses Spiel braucht eine neuere Version der Seite. Lade sie neu.",
  "refusal.room_locked": "Der Gastgeber hat diesen Raum gesperrt. Du kannst zuschauen.",
  "refusal.kicked": "Der Gastgeber hat dich aus diesem Raum entfernt.",
  "refusal.banned": "Du wurdest auf diesem Server gesperrt.",
  "refusal.banned.player_deleted": "Dieses Profil wurde gelöscht. Du kannst mit einem neuen weiterspielen.",
  "refusal.unauthorized": "Der Server erkennt dich nicht. Lade die Seite neu.",
  "refusal.unauthorized.player_deleted": "Dieses Profil wurde gelöscht. Du kannst mit einem neuen weiterspielen.",
  "refusal.unauthorized.token_expired":
    "Du warst so lange weg, dass der Server dich nicht mehr kennt. Du kannst mit einem neuen Profil weiterspielen.",
  "refusal.unauthorized.watch_link":
    "Dieser Link ist zum Zuschauen. Bitte den Gastgeber um eine Einladung, wenn du mitspielen willst.",

  "refusal.replaced": "Eine neuere Verbindung hat diese ersetzt.",
  "refusal.out_of_order": "Die Verbindung ist aus dem Takt geraten und wird neu aufgebaut.",
  "refusal.slow": "Deine Verbindung war zu langsam und wird neu aufgebaut.",
  "refusal.draining": "Der Server startet neu. Gleich geht es weiter.",
  "refusal.unavailable": "Der Server kann das gerade nicht. Versuch es gleich noch einmal.",
  "refusal.unavailable.upgrading":
    "Der Server wird gerade aktualisiert. In ein paar Minuten ist dieses Spiel wieder möglich.",
  "refusal.unavailable.server_full": "Der Server ist voll. Versuch es in ein paar Minuten noch einmal.",
  "refusal.unavailable.too_many_rooms":
    "Der Server kann keinen weiteren Raum anlegen. Tritt einem offenen bei oder versuch es später noch einmal.",
  "refusal.unavailable.store_away":
    "Der Server erreicht gerade seinen Speicher nicht. Sobald er es kann, geht es weiter.",
  "refusal.unavailable.store_full":
    "Der Speicher des Servers ist voll. Versuch es später noch einmal oder sag denen Bescheid, die ihn betreiben.",
  "refusal.busy": "Der Server ist ausgelastet. Versuch es gleich noch einmal.",
  "refusal.busy.next_board": "Das nächste Brett ist noch nicht fertig. Versuch es gleich noch einmal.",
  "refusal.busy.hint": "Der Server ist für einen Tipp gerade zu ausgelastet. Versuch es gleich noch einmal.",
  "refusal.busy.queue_full": "Gerade suchen zu viele ein solches Rennen. Versuch es gleich noch einmal.",
  "refusal.rate_limited": "Das war zu viel auf einmal. Warte kurz und versuch es noch einmal.",
  "refusal.rate_limited.requests": "Aus deinem Netz kamen zu viele Anfragen. Warte ein paar Sekunden.",
  "refusal.rate_limited.new_rooms": "Aus deinem Netz wurden zu viele Spiele gestartet. Warte ein paar Sekunden.",
  "refusal.rate_limited.guesses": "Aus deinem Netz wurden zu viele Codes ausprobiert. Warte eine Minute.",
  "refusal.rate_limited.sockets": "In deinem Netz sind zu viele Spiele offen. Schließe ein paar Tabs.",
  "refusal.rate_limited.solver":
    "Aus deinem Netz wurden viele Bretter oder Tipps angefordert. Warte ein paar Sekunden.",
  "refusal.bad_hello": "Der Server hat die Verbindung dieser Seite abgelehnt. Lade sie neu.",
  "refusal.bad_message": "Der Server hat diese Seite nicht verstanden. Lade sie neu.",
  "refusal.method_not_allowed": "Der Server hat diese Seite nicht verstanden. Lade sie neu.",

  "refusal.forbidden": "Das darfst du hier nicht.",
  "refusal.forbidden.daily_replay":
    "Aufzeichnungen des Tagesbretts bleiben verborgen, bis der Tag um Mitternacht (UTC) endet.",
  "refusal.not_found": "Hier gibt es nichts. Prüfe den Link.",
  "refusal.not_found.player": "Diese Person hat in letzter Zeit keine Runde beendet, deshalb gibt es nichts zu zeigen.",
  "refusal.not_found.replay": "Diese Aufzeichnung ist abgelaufen, oder der Link ist falsch.",
  "refusal.not_found.transfer_code":
    "Der Code ist falsch, schon benutzt oder älter als fünf Minuten. Erstelle auf deinem anderen Gerät einen neuen.",
  "refusal.not_found.future_day": "Dieser Tag hat noch nicht begonnen. Das Tagesbrett wechselt um Mitternacht (UTC).",
  "refusal.not_found.old_day": "Tagesbretter werden {days} Tage aufbewahrt, und dieses ist älter.",
  "refusal.bad_request": "Damit konnte der Server nichts anfangen. Prüfe den Link oder lade die Seite neu.",
  "refusal.bad_request.date": "Das Datum in diesem Link ist ungültig.",
  "refusal.bad_request.pool": "Ein solches Rennen bietet dieser Server nicht an. Wähle ein anderes.",
  "refusal.bad_request.ghost_size": "Dieses Brett ist zu groß für ein Rennen. Erlaubt ist höchstens {max}×{max}.",
  "refusal.bad_request.ghost_districts": "Auf einem Brett mit Vierteln gibt es kein Rennen.",
  "refusal.bad_request.wiring": "Die Verdrahtung passt nicht zu diesem Brett.",
  "refusal.bad_request.ghost_seat": "Auf diesem Platz hat niemand gespielt, also gibt es keinen Geist. Prüfe den Link.",
  "refusal.bad_request.ghost_presses": "Diese Runde ist zu lang für einen Geist. Er macht höchstens {max} Züge.",
  "refusal.bad_request.ghost_idle": "Diese Person hat keinen Zug gemacht, also gibt es keinen Geist.",

  "refusal.empty": "In diesem Text steht kein Brett. Gib Reihen aus 0 und 1 ein, etwa 110/011.",
  "refusal.too_large": "Das ist zu groß für den Server.",
  "refusal.too_large.text": "Das ist mehr als die erlaubten 1 MiB.",
  "refusal.too_large.board": "Ein Brett kann 1 bis {max} Lichter breit und hoch sein.",
  "refusal.malformed": "Das lässt sich nicht als Brett lesen. Gib Reihen aus 0 und 1 ein, etwa 110/011.",
  "refusal.malformed.not_text": "Das ist keine Textdatei. Speichere das Brett als reinen Text oder CSV.",
  "refusal.malformed.encoding":
    "Das Zeichen in Zeile {line}, Spalte {column} ist nicht lesbar. Speichere die Datei als UTF-8.",
  "refusal.malformed.empty_cell": "Zeile {line} hat eine leere Zelle. Schreib 0 für ein Licht, das aus ist.",
  "refusal.malformed.blanks": "Die Lücken könnten Lichter sein, die aus sind. Schreib dafür 0 oder einen Punkt.",
  "refusal.malformed.spacing":
    "In Zeile {line}, Spalte {column} passt etwas nicht in die Reihe. Schreib die Lichter einer Reihe alle zusammen oder alle getrennt.",
  "refusal.malformed.slash":
    "Zeile {line} enthält einen Schrägstrich. Trenne die Reihen entweder mit Schrägstrichen oder mit Zeilenumbrüchen.",
  "refusal.malformed.unclosed":
    "Die Klammer in Zeile {line}, Spalte {column} wird nicht geschlossen. Vielleicht ist der Text abgeschnitten.",
  "refusal.malformed.unopened": "Zur Klammer in Zeile {line}, Spalte {column} fehlt die öffnende.",
  "refusal.malformed.flip_id":
    "Das ist keine vollständige Spiel-ID aus Flip. Kopiere sie dort unter „Game“, „Specific“.",
  "refusal.malformed.link": "Dieser Link zu einem Brett ist abgeschnitten oder beschädigt. Kopiere ihn noch einmal.",
  "refusal.lit_ambiguous": "Es ist nicht klar, welches Zeichen für ein Licht steht, das an ist. Gib dieses Zeichen an.",
  "refusal.width_needed": "Die Lichter stehen alle in einer Reihe. Gib die Breite des Bretts an.",
  "refusal.width_needed.square":
    "Eine Reihe mit {cells} Lichtern könnte ein {side}×{side}-Brett sein. Gib die Breite an: {side}, wenn das stimmt, oder {cells} für eine Reihe.",
  "refusal.bad_option": "Die Breite oder das Zeichen passt nicht zu diesem Text.",
  "refusal.bad_option.width_range": "Die Breite muss zwischen 1 und {max} liegen.",
  "refusal.bad_option.width": "Diese Lichter ergeben keine Reihen der Länge {width}. Prüfe die Breite.",
  "refusal.bad_option.lit": "Gib eines der Zeichen an, die im Brett vorkommen.",
  "refusal.ragged_rows": "Die Reihen sind nicht alle gleich lang.",
  "refusal.ragged_rows.row": {
    one: "Eine Reihe in Zeile {line} hat ein Licht, die erste Reihe aber {width}.",
    other: "Eine Reihe in Zeile {line} hat {n} Lichter, die erste Reihe aber {width}.",
  },
  "refusal.malformed.wiring": "Die Verdrahtung in diesem Text fehlt oder passt nicht zum Brett.",
  "refusal.third_mark": "Das Brett hat mehr als zwei verschiedene Zeichen, aber ein Licht ist entweder an oder aus.",
  "refusal.third_mark.mark":
    "„{mark}“ in Zeile {line}, Spalte {column} ist ein drittes Zeichen, aber ein Licht ist entweder an oder aus.",
  "refusal.size_mismatch": "Die Größe im Text passt nicht zum Brett.",
  "refusal.size_mismatch.stated":
    "Das Brett ist {width} breit und {height} hoch, aber der Text nennt eine andere Größe.",
  "refusal.several_boards": "Das scheint mehr als ein Brett zu sein. Gib immer nur eines ein.",
  "refusal.several_boards.second": "In Zeile {line} scheint ein zweites Brett zu beginnen. Gib immer nur eines ein.",
  "refusal.unknown_rule": "Der Text nennt eine Regel, die es in diesem Spiel nicht gibt.",
  "refusal.unknown_rule.flip_shape":
    "Dieses Flip-Spiel ist hier nicht spielbar: Es ist größer als {max}×{max}, oder ein Zug reicht zu weit.",
};

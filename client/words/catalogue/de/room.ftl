### Model-translated from the English into German. No native speaker has checked it.

challenge = Fordern
challenge-accept = Annehmen
challenge-decline = Ablehnen
challenge-declined = { $nick } hat deine Herausforderung abgelehnt
challenge-ended = Deine Herausforderung ist beendet: { $reason }
challenge-from = { $nick } fordert dich heraus
challenge-name = Fordern: { $game }
challenge-rated = Gewertet
challenge-waiting = Warten auf die Antwort von { $nick }

invitation = Einladung
invitation-big-screen = Großer Bildschirm
invitation-copied = Die Einladung ist kopiert. Sie öffnet sich in jedem Browser und in Parlor
invitation-copy = Einladung kopieren
invitation-elsewhere = Freunde anderswo…
invitation-for-anyone = Freunde brauchen nur einen Browser: Schick den Link oder lass ihn scannen.
invitation-for-computer = Dieser Link funktioniert nur auf diesem Computer, in jedem Browser.
invitation-for-network = Freunde in diesem Netzwerk brauchen nur einen Browser: Schick den Link oder lass ihn scannen.
invitation-friends = Freunde einladen
invitation-help = Freunde brauchen nur diesen Link und einen Browser.
invitation-local = Dieser Link funktioniert nur auf diesem Computer. Öffne Parlor unter einer Adresse, die Freunde erreichen.
invitation-none = Nur du erreichst diesen Raum
invitation-none-help = Hoste, dann bekommt er eine Einladung.

room-add-bot = Bot hinzufügen
room-casual = Locker
room-change = Spiel und Regeln…
room-code = Raum { $code }
room-code-private = Privater Raum { $code }
room-free-seats =
    { $count ->
        [one] { $count } freier Platz
       *[other] { $count } freie Plätze
    }
room-full-so-watching = In diesem Raum ist kein Platz frei, also schaust du zu
room-in-match = Beende oder verlasse deine Partie, bevor du in einen anderen Raum gehst
room-just-watch = Nur zuschauen
room-last-match = Letzte Partie: { $result }
room-last-match-void = Die letzte Partie hatte kein Ergebnis: { $reason }
room-nobody = Niemand hat einen Platz.
room-options = Regeln
room-out = Du bist nicht mehr in Raum { $code }: { $reason }
room-out-too-long = du warst zu lange weg, um deinen Platz zu behalten
room-players = Spieler · { $seated } von { $seats }
room-practice = Übung
room-rated = Gewertet
room-remove = { $nick } entfernen
room-series = Serie: { $score }
room-series-together = { $wins } von { $matches } gemeinsam gewonnen
room-taken-over = Ein anderes deiner Geräte hat von diesem übernommen
room-unrated = Ungewertet
room-waits = Dein Raum wartet auf dich
room-watching = Zuschauer · { $count }

screen-closed = Dieser Raum ist geschlossen
screen-closed-help = Öffne den großen Bildschirm aus einem anderen Raum neu.
screen-fill = Vollbild
screen-nick = Bildschirm { $number }
screen-scan = Scannen und mitspielen

seat-away = Abwesend
seat-away-for = Abwesend · { $left }
seat-loading = Lädt das Spiel
seat-owner = Leitung
seat-ready = Bereit
seat-stand-in = von einem Bot gespielt
seat-to-move = { $nick } ist am Zug

step-no-seat = Noch ist kein Platz frei.
step-not-ready = Nicht bereit
step-play-again = Noch einmal
step-ready = Bereit
step-rematch = Revanche
step-start = Starten
step-take-seat = Platz nehmen
step-wait = Auf Gegner warten
step-when-full = Die Partie beginnt, wenn der Raum voll ist.

waiting-for-away = Warten auf die Rückkehr von { $names }
waiting-for-full = Die Partie beginnt, wenn der Raum voll ist
waiting-for-loading = Das Spiel lädt noch bei { $names } (höchstens { $time })
waiting-for-nobody = Es kann losgehen
waiting-for-owner = Warten, bis { $nick } startet
waiting-for-players =
    { $count ->
        [one] Es fehlt noch { $count } Spieler
       *[other] Es fehlen noch { $count } Spieler
    }
waiting-for-ready = Noch nicht bereit: { $names }
waiting-for-start = Die Partie beginnt…
waiting-for-you = Die anderen warten auf dich
waiting-for-you-and-away = Warten auf dich und die Rückkehr von { $names }

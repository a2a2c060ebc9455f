### Model-translated from the English into German. No native speaker has checked it.

board-no-ratings = Dieses Spiel hat keine Wertungen und bisher keine Rekorde.
board-nobody-rated = Noch hat niemand eine Wertung in diesem Spiel.
board-nobody-scored = Hier hat noch niemand Punkte.
board-ratings = Wertungen
board-ratings-help = Partien mit Bots, mit Übungsoptionen oder in lockeren Räumen werden nicht gewertet.
board-tally =
    { $count ->
        [one] { $count } Partie, { $wins } gewonnen
       *[other] { $count } Partien, { $wins } gewonnen
    }

history-all-games = Alle Spiele
history-copy-folder = Pfad des Ordners kopieren
history-empty = Noch wurde keine Partie zu Ende gespielt.
history-matches = Partien
history-not-connected = Das liegt auf dem Host, und du bist nicht verbunden.
history-older = Ältere Partien
history-only-mine = Nur meine
history-open-file = Datei öffnen…
history-saved = Gespeicherte Replays
history-saved-empty = Replays, die du speicherst, erscheinen hier und öffnen sich ohne Host.

profile-never-rated = Nie gewertet
profile-no-games = Dieser Host hat keine Spiele für mehrere Spieler.
profile-no-match = Noch keine gewertete Partie
profile-personal-best = Eigener Rekord
profile-tally = { $count } gewertet, { $wins } gewonnen · Rang { $rank }

replay = Replay
replay-as = Als { $nick }
replay-as-spectator = Als Zuschauer
replay-back = Zurück
replay-close = Replay schließen
replay-copied = Der Link ist kopiert. Freunde können ihn unter „Beitreten“ einfügen
replay-copied-private = Der Link ist kopiert. Die Partie ist privat, aber wer den Link hat, kann ihn unter „Beitreten“ einfügen
replay-copy-link = Link des Replays kopieren
replay-failed = Dieses Replay kann nicht gezeigt werden
replay-file = Parlor-Replay
replay-link = Link des Replays
replay-move = Zug { $made } / { $moves }
replay-name = Replay: { $title }
replay-next = Nächster Zug
replay-not-joined = Dieser Spieler ist noch nicht dabei
replay-not-saved = Das Replay lässt sich nicht speichern: { $cause }
replay-opening = Das Replay wird geöffnet
replay-play = Replay abspielen
replay-play-or-pause = Abspielen oder anhalten
replay-position = Position
replay-previous = Voriger Zug
replay-private = Die Partie ist privat, aber wer den Link hat, kann sie ansehen.
replay-save = Replay speichern
replay-seat = Platz
replay-seeking = Wird gespult
replay-speed = Tempo

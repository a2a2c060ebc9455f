### Model-translated from the English into German. No native speaker has checked it.

button-cancel = Abbrechen
button-close = Schließen
button-continue = Weiter
button-copy = Kopieren
button-dismiss = Ausblenden
button-save = Speichern
button-share = Teilen
button-try-again = Noch einmal versuchen

language-name = Deutsch

loading = Wird geladen…

names-and = { $names } und { $last }
names-and-others = { $names } und { $count } weitere

number-decimal = { $whole },{ $fraction }
number-percent = { $number } %
number-thousands = { $thousands }.{ $rest }

qr-code = QR-Code
qr-code-of-link = QR-Code des Links

saved-as = Gespeichert als { $path }

share-code-copied = Der Code ist kopiert
share-copy-code = Code kopieren
share-copy-link = Link kopieren
share-copy-refused = Der Browser lässt die Seite nichts kopieren. Der Text ist markiert, kopiere ihn also selbst
share-link = Link
share-link-copied = Der Link ist kopiert

time-days =
    { $count ->
        [one] { $count } Tag
       *[other] { $count } Tage
    }
time-days-ago =
    { $count ->
        [one] vor { $count } Tag
       *[other] vor { $count } Tagen
    }
time-days-hours =
    { $count ->
        [one] { $count } Tag { $hours } Std.
       *[other] { $count } Tage { $hours } Std.
    }
time-hours = { $hours } Std.
time-hours-ago =
    { $count ->
        [one] vor { $count } Stunde
       *[other] vor { $count } Stunden
    }
time-hours-minutes = { $hours } Std. { $minutes } Min.
time-just-now = gerade eben
time-left = noch { $time }
time-minutes = { $minutes } Min.
time-minutes-ago = vor { $minutes } Min.

you = Du

### Words that many pages use, and numbers, times and lists.

button-cancel = Cancel
button-close = Close
button-continue = Continue
button-copy = Copy
button-dismiss = Dismiss
button-save = Save
button-share = Share
button-try-again = Try again

# The language's own name for itself, in Settings.
language-name = English

loading = Loading…

names-and = { $names } and { $last }
names-and-others = { $names } and { $count } others

number-decimal = { $whole }.{ $fraction }
number-percent = { $number }%
# Between groups of three digits.
number-thousands = { $thousands },{ $rest }

qr-code = QR code
qr-code-of-link = QR code of the link

saved-as = Saved as { $path }

share-code-copied = The code is copied
share-copy-code = Copy the code
share-copy-link = Copy the link
share-copy-refused = The browser does not let the page copy. It is selected, so copy it yourself
share-link = Link
share-link-copied = The link is copied

time-days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
time-days-ago =
    { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }
time-days-hours =
    { $count ->
        [one] { $count } day { $hours } h
       *[other] { $count } days { $hours } h
    }
time-hours = { $hours } h
time-hours-ago =
    { $count ->
        [one] { $count } hour ago
       *[other] { $count } hours ago
    }
time-hours-minutes = { $hours } h { $minutes } min
time-just-now = just now
time-left = { $time } left
time-minutes = { $minutes } min
time-minutes-ago = { $minutes } min ago

you = You

"""From the text of each kind of file to `events`."""

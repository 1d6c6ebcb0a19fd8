"""Sample studies for `locative demo`, with pictures that it draws itself."""

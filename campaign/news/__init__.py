"""Telling players what has happened: in their chat, by e-mail and in their calendars."""

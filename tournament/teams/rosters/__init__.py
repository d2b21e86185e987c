"""Entry lists as organizers send them.

`files` and `text` turn what was given into grids, `detection` proposes a layout for them, which the organizer may
correct, and `reading` turns a grid and its layout into teams and problems.
"""

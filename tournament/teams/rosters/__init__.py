"""Entry lists as organizers send them.

`files` and `text` turn what was given into grids. `reading` then takes each grid through these passes, so that every
cell is used, set aside for a stated reason, or asked about:

1. `tables` finds the header rows.
2. `columns` gives each column a role, and `blocks` says which columns make one team.
3. `rows`, with `lines`, says what each row is: an entry, or one of the things that surround entries.
4. `entries` takes the people from the rows that are entries.
5. `grouping` makes teams of people who are listed one by one.
6. `units` settles each team's unit.

In a team event `whole_teams` adds leaders and reserves to the third pass, and takes the place of the fifth.
A pass that cannot tell asks the `Inquiry`, which returns the organizer's answer or else notes a question.
`cells`, `names`, `headings` and `remarks` know the words that people write, and nothing of grids' layouts.
"""

"""What other subjects' pages ask about backups."""

from django import template

from tournament.backups.queries.backups import may_back_up, offered_second_folder, on_sqlite, troubles

register = template.Library()
register.simple_tag(troubles, name="backup_troubles")
register.filter(may_back_up)
register.filter(offered_second_folder)
register.simple_tag(on_sqlite)

"""What other subjects' pages ask about backups."""

from django import template

from tournament.backups.queries import backups

register = template.Library()
register.simple_tag(backups.troubles, name="backup_troubles")
register.filter(backups.may_back_up)
register.filter(backups.may_start_from_stick)
register.filter(backups.lacks_second_folder)
register.filter(backups.offered_second_folder)
register.simple_tag(backups.on_sqlite)

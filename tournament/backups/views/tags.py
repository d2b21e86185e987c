"""The warnings about backups that the console and the backups page share."""

from django import template

from tournament.backups.queries.backups import troubles

register = template.Library()
register.simple_tag(troubles, name="backup_troubles")

# Settings for this warehouse. docs/settings.md describes them all.
# ${NAME} is replaced by that environment variable, which keeps a secret out of this file.

# The time zone of the business's days and hours, and of timestamps that have no offset.
# Without it, days and hours are those that the source wrote. After a change, run `dvdw rebuild`.
# timezone: Europe/Paris

# The sources that `dvdw load` reads.

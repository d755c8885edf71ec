# The five source systems of the simulated chain, described as you would describe your own.
# ${...} is an environment variable. Here `dvdw load` starts the systems and sets these four itself;
# `dvdw help simulate` shows how to keep them running and print the values.
sources:
  # Point of sale: a PostgreSQL database, in which a rental's row is updated when the copy is returned.
  pos:
    location: ${SIM_POS_URL}
    every: 1d
    tables: [rental, payment]

  # A second database, which keeps a row for each change of a copy.
  inventory:
    location: ${SIM_INVENTORY_URL}
    every: 1h
    tables: [inventory]

  # A paginated REST change feed. Each load resumes from the previous load's cursor.
  customers:
    location: ${SIM_CUSTOMERS_URL}
    token: ${SIM_CUSTOMERS_TOKEN}
    feed: true
    every: 1d
    tables: [customer, address, city, country]

  # Dated CSV exports, such as film_2017-02-28.csv. The path is relative to this file.
  films:
    location: simulation/films
    every: 7d
    tables:
      film: {}
      film_actor: {}
      film_category: {}
      category: {}
      language: {}
      actor:
        encoding: GBK

  # An Excel workbook each Monday, with a sheet per table.
  roster:
    location: simulation/roster
    every: 7d
    tables: [staff, store]

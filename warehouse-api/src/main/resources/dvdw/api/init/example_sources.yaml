# To use an example, remove the "# " before its lines.
sources:

  ## A PostgreSQL, MySQL or MariaDB database.
  # pos:
  #   location: jdbc:postgresql://localhost/shop
  #   user: reader
  #   password: ${POS_PASSWORD}
  #   every: 1d                             # the expected interval between new rows
  #   tables:
  #     rental:
  #     inventory: {from: stock}            # the table's name in the source
  #     payment:
  #       query: select * from receipts where not is_test
  #       columns: {payment_id: receipt_no, amount: total}

  ## A REST API that lists changes after a cursor.
  # customers:
  #   location: https://crm.example.com/api
  #   token: ${CRM_TOKEN}
  #   feed: true
  #   tables: [customer, address, city, country]

  ## Files (CSV, Excel, JSON, Parquet, ...) in a directory or zip. The path is relative to this file.
  # catalogue:
  #   location: ../exports
  #   date_order: day-first                 # only if every date is ambiguous
  #   tables:
  #     film: {snapshot: true}              # a film that is missing was deleted
  #     film_actor:
  #     actor: {encoding: GBK}
  #     language:
  #       header: [language_id, name, last_update]    # the file has no header row

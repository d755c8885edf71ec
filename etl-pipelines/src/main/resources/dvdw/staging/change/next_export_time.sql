-- The time of the first export after a backfill, other than a peer's.
(
    select min(export_time) from etl.export
    where table_name = {table_name} and export_time > {time} and source_name <> all({peer_sources})
)

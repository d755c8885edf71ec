"""Writes the Parquet fixtures with two independent writers. Needs pyarrow and duckdb; run it in this directory."""

from datetime import date, datetime, timezone
from decimal import Decimal
from uuid import UUID

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

TIMES = [datetime(2005, 6, 3, 11, 30, 0, 250000), datetime(1969, 12, 31, 23, 59, 59, 500000), None]
AMOUNTS = [Decimal("2.990"), Decimal("-1234.500"), None]
COLUMNS = {
    "id": pa.array([1, 2, 3]),
    "tags": pa.array([["a", "b"], [], None]),
    "owner": pa.array([{"id": 1}, {"id": 2}, None]),
    "decimal_9": pa.array(AMOUNTS, pa.decimal128(9, 3)),
    "decimal_18": pa.array(AMOUNTS, pa.decimal128(18, 3)),
    "decimal_38": pa.array(AMOUNTS, pa.decimal128(38, 18)),
    "float": pa.array([2.99, -1234.5, float("nan")], pa.float32()),
    "double": pa.array([2.99, -1234.5, None]),
    "mills": pa.array([1.255, 76.0, 1e17]),
    "day": pa.array([date(2005, 6, 3), date(1969, 12, 31), None]),
    "uuid": pa.array([UUID("00112233-4455-6677-8899-aabbccddeeff").bytes, None, None], pa.uuid()),
    "flag": pa.array([True, False, None]),
    "uint32": pa.array([2**32 - 1, 0, None], pa.uint32()),
    "uint64": pa.array([2**64 - 1, 0, None], pa.uint64()),
    "text": pa.array(["NULL", "Zoë 张", None]),
}
for unit in ("ms", "us", "ns"):
    COLUMNS[f"local_{unit}"] = pa.array(TIMES, pa.timestamp(unit))
    COLUMNS[f"utc_{unit}"] = pa.array(TIMES, pa.timestamp(unit, timezone.utc))
table = pa.table(COLUMNS)
options = {"store_schema": False, "write_statistics": False}

pq.write_table(table, "pyarrow-snappy.parquet", row_group_size=2, write_page_checksum=True, **options)
pq.write_table(table, "pyarrow-gzip.parquet", compression="gzip", data_page_version="2.0", **options)
pq.write_table(table, "pyarrow-lz4.parquet", compression="lz4", store_decimal_as_integer=True, **options)
small_table = table.select(["id", "double", "utc_us"])
pq.write_table(small_table, "int96.parquet", use_deprecated_int96_timestamps=True, **options)
pq.write_table(small_table, "brotli.parquet", compression="brotli", **options)
duckdb.sql("copy (from 'pyarrow-snappy.parquet') to 'duckdb-zstd.parquet' (compression zstd, parquet_version v2)")

-- Every key is affected, so a view suffices, and no statement filters by it.
create temporary view {affected_keys} as select {key} from {source_table};

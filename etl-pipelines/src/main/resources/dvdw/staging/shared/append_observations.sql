-- Appends the new observations. A row with line 0 withdraws a replaced one, whose source row may now name another member.
insert into {change_log} ({change_log_columns})
select {observation_columns} from new_observation as staged order by {key};

insert into {change_log} ({change_log_columns})
select {withdrawal_columns} from replaced_observation as staged;

create temporary table changed_key as
select {key} from new_observation
union
select {key} from replaced_observation;

analyze changed_key;

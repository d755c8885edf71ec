-- Planner and memory settings of the publishing transaction.

-- A fact's query joins more tables than the planner reorders by default.
set local join_collapse_limit = 16;
set local from_collapse_limit = 16;
-- The default assumes spinning disks, and would scan a whole dimension to look up one day's keys.
set local random_page_cost = 1.1;
set local maintenance_work_mem = '256MB';
set local default_statistics_target = 25

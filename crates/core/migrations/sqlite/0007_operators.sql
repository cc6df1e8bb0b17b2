-- operator or auditor, as a command has given it.
ALTER TABLE users ADD COLUMN operator_role TEXT;
-- The claim and value of each of the [[operator_groups]] in the newest token, as a JSON list.
ALTER TABLE users ADD COLUMN operator_groups TEXT;

-- The tools that an operator has switched off.
CREATE TABLE tool_switches (
    id TEXT PRIMARY KEY,
    tool TEXT NOT NULL,
    -- Null for everywhere.
    area_id TEXT REFERENCES areas (id)
) STRICT;
CREATE INDEX tool_switches_tool_idx ON tool_switches (tool, area_id);

-- At most one row. Its stamp is new after each change of a switch, and every request reads it.
CREATE TABLE tool_switch_stamps (
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL
) STRICT;

CREATE TABLE blocked_clients (
    client_id TEXT PRIMARY KEY,
    blocked_at INTEGER NOT NULL
) STRICT;

-- The calls of all replicas in each hour, once by tool and once by client.
CREATE TABLE call_counts (
    -- Counted from 1970.
    hour_number INTEGER NOT NULL,
    -- tool or client.
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    calls INTEGER NOT NULL,
    refused INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    total_micros INTEGER NOT NULL,
    longest_micros INTEGER NOT NULL,
    PRIMARY KEY (hour_number, kind, name)
) STRICT;

-- For the newest events of all areas together.
CREATE INDEX audit_events_all_areas_idx ON audit_events (created_at, id);

-- operator or auditor, as a command has given it.
ALTER TABLE users ADD COLUMN operator_role text COLLATE "C";
-- The claim and value of each of the [[operator_groups]] in the newest token, as a JSON list.
ALTER TABLE users ADD COLUMN operator_groups text COLLATE "C";

-- The tools that an operator has switched off.
CREATE TABLE tool_switches (
    id uuid PRIMARY KEY,
    tool text COLLATE "C" NOT NULL,
    -- Null for everywhere.
    area_id uuid REFERENCES areas (id)
);
CREATE INDEX tool_switches_tool_idx ON tool_switches (tool, area_id);

-- At most one row. Its stamp is new after each change of a switch, and every request reads it.
CREATE TABLE tool_switch_stamps (
    id bigint PRIMARY KEY,
    stamp uuid NOT NULL
);

CREATE TABLE blocked_clients (
    client_id text COLLATE "C" PRIMARY KEY,
    blocked_at timestamptz NOT NULL
);

-- The calls of all replicas in each hour, once by tool and once by client.
CREATE TABLE call_counts (
    -- Counted from 1970.
    hour_number bigint NOT NULL,
    -- tool or client.
    kind text COLLATE "C" NOT NULL,
    name text COLLATE "C" NOT NULL,
    calls bigint NOT NULL,
    refused bigint NOT NULL,
    failed bigint NOT NULL,
    total_micros bigint NOT NULL,
    longest_micros bigint NOT NULL,
    PRIMARY KEY (hour_number, kind, name)
);

-- For the newest events of all areas together.
CREATE INDEX audit_events_all_areas_idx ON audit_events (created_at, id);

-- A page of zeros passes its checksum. Only the last page of a long row could be one unnoticed, so such rows end in a seal.

-- One row. The store is `running` from a start until a clean stop.
CREATE TABLE state (format INTEGER NOT NULL, converting INTEGER NOT NULL, running INTEGER NOT NULL);

-- A row for each commit, with the entries of all its rooms, until those are folded into chunks. The newest row stays.
CREATE TABLE journal (number INTEGER PRIMARY KEY, entries BLOB NOT NULL, seal INTEGER NOT NULL DEFAULT 42);

-- A room's newest entry as of the commit `folded`. `born` tells it from an earlier room with the same key.
CREATE TABLE rooms (
  key TEXT PRIMARY KEY, seq INTEGER NOT NULL, mark INTEGER NOT NULL, at INTEGER NOT NULL,
  born INTEGER NOT NULL, folded INTEGER NOT NULL
);
CREATE TABLE snapshots (
  room TEXT PRIMARY KEY, seq INTEGER NOT NULL, mark INTEGER NOT NULL, data BLOB NOT NULL, seal INTEGER NOT NULL DEFAULT 42
);
-- A stretch of a room's log, which ends at `seq`.
CREATE TABLE chunks (
  room TEXT NOT NULL, seq INTEGER NOT NULL, entries BLOB NOT NULL, seal INTEGER NOT NULL DEFAULT 42, PRIMARY KEY (room, seq)
);

-- `expiry` is in Unix ms, or 0 for never.
CREATE TABLE items (key TEXT PRIMARY KEY, expiry INTEGER NOT NULL, value BLOB NOT NULL, seal INTEGER NOT NULL DEFAULT 42);
CREATE INDEX items_by_expiry ON items (expiry) WHERE expiry > 0;

CREATE TABLE members (index_name TEXT, name TEXT, score INTEGER NOT NULL, PRIMARY KEY (index_name, name)) WITHOUT ROWID;
CREATE INDEX members_by_score ON members (index_name, score, name);

-- SQLite counts by visiting each row, and a quota needs its index's size at every write.
CREATE TABLE sizes (index_name TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER member_added AFTER INSERT ON members BEGIN
  INSERT INTO sizes VALUES (new.index_name, 1) ON CONFLICT DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER member_removed AFTER DELETE ON members BEGIN
  UPDATE sizes SET size = size - 1 WHERE index_name = old.index_name;
  DELETE FROM sizes WHERE index_name = old.index_name AND size = 0;
END;

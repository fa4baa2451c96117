-- An import that was cut short under the first schema left its rows above these floors.
DELETE FROM systems WHERE seq > (SELECT staging -> 'floors' ->> 0 FROM campaigns WHERE id = campaign);
DELETE FROM records WHERE seq > (SELECT staging -> 'floors' ->> 1 FROM campaigns WHERE id = campaign);
DELETE FROM members WHERE seq > (SELECT staging -> 'floors' ->> 2 FROM campaigns WHERE id = campaign);
ALTER TABLE campaigns DROP COLUMN staging;

-- The change that is being written in several transactions. Nothing else reads the campaign until it is null.
ALTER TABLE campaigns ADD COLUMN job INTEGER;
CREATE INDEX campaigns_with_jobs ON campaigns (job) WHERE job IS NOT NULL;

-- How to take a change back: one JSON array of steps for each transaction that wrote it.
CREATE TABLE steps (
    seq    INTEGER PRIMARY KEY,
    change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    doc    TEXT NOT NULL
) STRICT;
CREATE INDEX steps_by_change ON steps (change, seq);
INSERT INTO steps (change, doc)
SELECT changes.seq, json_group_array(json(step.value) ORDER BY step.key)
FROM changes, json_each(changes.steps) AS step
GROUP BY changes.seq, step.key / 32
ORDER BY changes.seq, step.key / 32;
ALTER TABLE changes DROP COLUMN steps;
CREATE INDEX changes_by_age ON changes (time);

CREATE INDEX mentions_by_target ON mentions (campaign, target, record);

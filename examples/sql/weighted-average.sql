-- A weighted average in the queries that call retract and merge, and in DataStream windows.

CREATE TEMPORARY FUNCTION weighted_avg AS 'dev.udfkit.examples.weighted.WeightedAvg';

-- datagen counts n up from 1, and each array lists a column's values in order of arrival.
CREATE TEMPORARY TABLE scores (
  n INT,
  score  AS ARRAY[10, 20, 30][n],
  weight AS ARRAY[ 1,  2,  3][n]
) WITH (
  'connector' = 'datagen',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '3'
);

-- Inserts only: Flink calls neither retract nor merge.
SELECT weighted_avg(score, weight) AS average FROM scores;

-- Three inserts, then b is deleted. The latest entry for each id counts.
CREATE TEMPORARY VIEW after_delete AS
SELECT score, weight FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY n DESC) AS age
  FROM (VALUES (1, 'a', 10, 1, FALSE),
               (2, 'b', 20, 2, FALSE),
               (3, 'c', 30, 3, FALSE),
               (4, 'b', 20, 2, TRUE)) AS entries (n, id, score, weight, deleted)
) WHERE age = 1 AND NOT deleted;

-- A delete: Flink calls retract.
SELECT weighted_avg(score, weight) AS average FROM after_delete;

CREATE TEMPORARY TABLE spaced_scores (
  ts AS TIMESTAMPADD(SECOND, ARRAY[0, 40, 80][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts
) LIKE scores;

-- A bounded OVER window: Flink calls retract for the row that leaves the frame.
SELECT score, weighted_avg(score, weight) OVER (ORDER BY ts ROWS 1 PRECEDING) AS average
FROM spaced_scores;

-- HOP: Flink keeps an accumulator for each 30 seconds, and merges four into a window.
SELECT window_start, weighted_avg(score, weight) AS average
FROM TABLE(HOP(TABLE spaced_scores, DESCRIPTOR(ts), INTERVAL '30' SECOND, INTERVAL '2' MINUTE))
GROUP BY window_start, window_end;

CREATE TEMPORARY TABLE ordered_scores (
  ts AS TIMESTAMPADD(SECOND, ARRAY[0, 8, 16][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND
) LIKE scores;

-- A session that only grows: Flink requires merge, but does not call it.
SELECT window_start, window_end, weighted_avg(score, weight) AS average
FROM TABLE(SESSION(TABLE ordered_scores, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;

CREATE TEMPORARY TABLE bridging_scores (
  ts AS TIMESTAMPADD(SECOND, ARRAY[0, 16, 8][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND
) LIKE scores;

-- A bridged session: the row at 8 seconds joins two sessions, and Flink calls merge.
SELECT window_start, window_end, weighted_avg(score, weight) AS average
FROM TABLE(SESSION(TABLE bridging_scores, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;

-- Two inserts, an update of b from 20 to 40, and another insert.
CREATE TEMPORARY VIEW after_update AS
SELECT score, weight FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY n DESC) AS age
  FROM (VALUES (1, 'a', 10, 1),
               (2, 'b', 20, 2),
               (3, 'b', 40, 2),
               (4, 'c', 40, 1)) AS entries (n, id, score, weight)
) WHERE age = 1;

SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.size' = '2';
SET 'table.exec.mini-batch.allow-latency' = '36500 d';
SET 'table.optimizer.agg-phase-strategy' = 'TWO_PHASE';

-- Two phases: each bundle of two changes gets a fresh accumulator, which is then merged.
-- The second retracts a row that it never saw, and ends with a weight of zero.
SELECT weighted_avg(score, weight) AS average FROM after_update;

SET 'table.exec.mini-batch.enabled' = 'false';
SET 'execution.runtime-mode' = 'batch';

-- Batch: two phases too, so Flink calls merge.
SELECT weighted_avg(score, weight) AS average
FROM (VALUES (10, 1), (20, 2), (30, 3)) AS scores (score, weight);

-- A count and a weighted average in every window, on event time and on processing time.

CREATE TEMPORARY FUNCTION count_values AS 'dev.udfkit.examples.windows.CountValues';
CREATE TEMPORARY FUNCTION weighted_avg AS 'dev.udfkit.examples.weighted.WeightedAvg';

-- Beside COUNT: Flink passes NULL to a function, and the base class skips it.
SELECT count_values(a) AS counted, COUNT(a) AS built_in
FROM UNNEST(ARRAY[1, CAST(NULL AS INT), 3]) AS numbers (a);

-- datagen counts n up from 1, and each array lists a column's values in order of arrival.
-- Score 20 is out of order, within the 10 seconds that the watermark waits. Score 99 is late.
CREATE TEMPORARY TABLE scores (
  n INT,
  score  AS ARRAY[10, 30, 20, 40, 50, 99][n],
  weight AS ARRAY[ 1,  3,  2,  4,  5,  9][n],
  ts     AS TIMESTAMPADD(SECOND,
            ARRAY[ 0, 16,  8, 40, 80, 20][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND
) WITH (
  'connector' = 'datagen',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '6'
);

-- Late rows: the windows below drop this one without a word. This is how to see it.
SELECT score, ts, CURRENT_WATERMARK(ts) AS watermark_then
FROM scores
WHERE ts <= CURRENT_WATERMARK(ts);

-- TUMBLE, event time: each row is in one window.
SELECT window_start, count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(TUMBLE(TABLE scores, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end;

-- HOP, event time: a window of one minute starts every 30 seconds, so each row is in two.
SELECT window_start, count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(HOP(TABLE scores, DESCRIPTOR(ts), INTERVAL '30' SECOND, INTERVAL '1' MINUTE))
GROUP BY window_start, window_end;

-- SESSION, event time: a window ends after 10 seconds without a row.
SELECT window_start, window_end,
       count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(SESSION(TABLE scores, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;

-- OVER ROWS, event time: each row with the two before it.
SELECT score, count_values(score) OVER w AS counted, weighted_avg(score, weight) OVER w AS average
FROM scores
WINDOW w AS (ORDER BY ts ROWS 2 PRECEDING);

-- OVER ROWS UNBOUNDED, event time: each row with all before it.
SELECT score, count_values(score) OVER w AS counted, weighted_avg(score, weight) OVER w AS average
FROM scores
WINDOW w AS (ORDER BY ts ROWS UNBOUNDED PRECEDING);

CREATE TEMPORARY TABLE tied_scores (
  n INT,
  score  AS ARRAY[10, 20, 30,  40,  50][n],
  weight AS ARRAY[ 1,  2,  3,   4,   5][n],
  ts     AS TIMESTAMPADD(SECOND,
            ARRAY[ 0, 60, 60, 120, 181][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND
) WITH (
  'connector' = 'datagen',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '5'
);

-- OVER RANGE, event time: each row with the last two minutes. Rows of one time share a result.
SELECT score, count_values(score) OVER w AS counted, weighted_avg(score, weight) OVER w AS average
FROM tied_scores
WINDOW w AS (ORDER BY ts RANGE INTERVAL '2' MINUTE PRECEDING);

-- The end of the input closes no window on processing time, so this source keeps running
-- after the five rows that the view lets through. The results below depend on the clock.
CREATE TEMPORARY TABLE ticks (n INT, arrival AS PROCTIME()) WITH (
  'connector' = 'datagen', 'rows-per-second' = '100',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '100000'
);

CREATE TEMPORARY VIEW live_scores AS
SELECT n * 10 AS score, n AS weight, arrival FROM ticks WHERE n <= 5;

-- TUMBLE, processing time: the first window.
SELECT count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(TUMBLE(TABLE live_scores, DESCRIPTOR(arrival), INTERVAL '1' SECOND))
GROUP BY window_start, window_end
LIMIT 1;

-- HOP, processing time: the first window.
SELECT count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(HOP(TABLE live_scores, DESCRIPTOR(arrival), INTERVAL '1' SECOND, INTERVAL '2' SECOND))
GROUP BY window_start, window_end
LIMIT 1;

-- SESSION, processing time: the first window.
SELECT count_values(score) AS counted, weighted_avg(score, weight) AS average
FROM TABLE(SESSION(TABLE live_scores, DESCRIPTOR(arrival), INTERVAL '1' SECOND))
GROUP BY window_start, window_end
LIMIT 1;

-- OVER ROWS, processing time: each row with the two that arrived before it.
SELECT score, count_values(score) OVER w AS counted, weighted_avg(score, weight) OVER w AS average
FROM live_scores
WINDOW w AS (ORDER BY arrival ROWS 2 PRECEDING)
LIMIT 5;

-- OVER RANGE, processing time: rows that arrive in one millisecond share a result.
SELECT score, count_values(score) OVER w AS counted, weighted_avg(score, weight) OVER w AS average
FROM live_scores
WINDOW w AS (ORDER BY arrival RANGE INTERVAL '2' MINUTE PRECEDING)
LIMIT 5;

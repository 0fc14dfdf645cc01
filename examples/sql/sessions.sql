-- A process table function that closes a session after a quiet minute. Needs Flink 2.2 or later.

CREATE TEMPORARY FUNCTION sessions AS 'dev.udfkit.examples.sessions.Sessions';

-- datagen counts n up from 1, and each array lists a column's values in order of arrival.
CREATE TEMPORARY TABLE clicks (
  n INT,
  visitor AS CAST(ARRAY['ada', 'bob', 'ada', 'ada', 'ada', 'bob'][n] AS STRING),
  ts      AS TIMESTAMPADD(SECOND,
             ARRAY[   0,    10,    70,    45,   200,   210][n], TIMESTAMP '2024-01-01 00:00:00.000'),
  WATERMARK FOR ts AS ts - INTERVAL '30' SECOND
) WITH (
  'connector' = 'datagen',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '6'
);

-- Sessions: the click at 45 seconds comes out of order, and joins those at 0 and at 70.
SELECT visitor, started, clicks
FROM sessions(click => TABLE clicks PARTITION BY visitor, on_time => DESCRIPTOR(ts));

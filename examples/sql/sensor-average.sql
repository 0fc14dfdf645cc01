-- The average temperature per sensor from a CSV file, in SQL and the Table API.

CREATE TEMPORARY FUNCTION avg_temperature AS 'dev.udfkit.examples.sensor.AvgTemperature';
CREATE TEMPORARY FUNCTION avg_with_last_time AS 'dev.udfkit.examples.sensor.AvgWithLastTime';

-- examples/run sets the path to a checked copy of the file.
CREATE TEMPORARY TABLE sensor (
  id STRING,
  ts BIGINT,
  temperature DOUBLE
) WITH (
  'connector' = 'filesystem',
  'path' = 'examples/data/sensor.csv',
  'format' = 'csv'
);

-- Beside AVG: the same retract stream. Flink takes an old result back (-U) without calling
-- retract, which is for rows that leave the input.
SELECT id, avg_temperature(temperature) AS average, AVG(temperature) AS built_in
FROM sensor
GROUP BY id;

-- With the latest timestamp: SQL keeps the row in one column.
SELECT id, avg_with_last_time(temperature, ts) AS latest
FROM sensor
GROUP BY id;

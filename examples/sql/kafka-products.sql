-- JSON from Kafka, counted by product in hopping windows, with a topic for bad messages.

CREATE TEMPORARY FUNCTION event_time AS 'dev.udfkit.examples.kafka.EventTime';
CREATE TEMPORARY FUNCTION parse_product AS 'dev.udfkit.examples.kafka.ParseProduct';
CREATE TEMPORARY FUNCTION message_fault AS 'dev.udfkit.examples.kafka.MessageFault';

SET 'table.local-time-zone' = 'UTC';
SET 'execution.checkpointing.interval' = '5 s';

-- By default a job with checkpoints restarts for ever, which hides a fault that does not pass.
SET 'restart-strategy.type' = 'exponential-delay';
SET 'restart-strategy.exponential-delay.attempts-before-reset-backoff' = '5';

-- With one task, the test for late messages sees the same watermark as the windows.
SET 'parallelism.default' = '1';

-- A bad message has no event time, so it does not move the watermark. Without the idle timeout,
-- one silent partition would hold the watermark back for ever.
CREATE TEMPORARY TABLE product_events (
  message BYTES,
  source_partition INT METADATA FROM 'partition' VIRTUAL,
  source_offset BIGINT METADATA FROM 'offset' VIRTUAL,
  created AS event_time(message),
  WATERMARK FOR created AS created - INTERVAL '2' SECOND
) WITH (
  'connector' = 'kafka',
  'topic' = 'product-events',
  'properties.bootstrap.servers' = 'localhost:9092',
  'properties.group.id' = 'kafka-products',
  'properties.isolation.level' = 'read_committed',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'unbounded',
  'scan.watermark.idle-timeout' = '20 s',
  'format' = 'raw'
);

-- parse_product gives no row for a bad message, so no window meets a NULL time.
CREATE TEMPORARY VIEW products AS
SELECT created, id, prodId, prodName, createdAt, updatedAt
FROM product_events CROSS JOIN LATERAL TABLE(parse_product(message));

CREATE TEMPORARY VIEW counts AS
SELECT window_start, window_end, prodId, MAX(prodName) AS prodName, COUNT(*) AS events
FROM TABLE(HOP(TABLE products, DESCRIPTOR(created), INTERVAL '30' SECOND, INTERVAL '2' MINUTE))
GROUP BY window_start, window_end, prodId;

-- Bad messages, and late ones: those that missed the first of their four windows, which ends
-- with the 30 seconds that hold them. Their windows that are still open do count them.
CREATE TEMPORARY VIEW rejected AS
SELECT message, source_partition, source_offset, message_fault(message) AS cause
FROM product_events
WHERE created IS NULL
UNION ALL
SELECT message, source_partition, source_offset, 'late: a window had already closed'
FROM TABLE(TUMBLE(TABLE product_events, DESCRIPTOR(created), INTERVAL '30' SECOND))
WHERE window_time <= CURRENT_WATERMARK(window_time);

CREATE TEMPORARY TABLE printed_counts (
  window_start TIMESTAMP(3),
  window_end TIMESTAMP(3),
  prodId BIGINT,
  prodName STRING,
  events BIGINT
) WITH ('connector' = 'print');

CREATE TEMPORARY TABLE product_counts WITH (
  'connector' = 'kafka',
  'topic' = 'product-counts',
  'properties.bootstrap.servers' = 'localhost:9092',
  'sink.delivery-guarantee' = 'exactly-once',
  'sink.transactional-id-prefix' = 'product-counts',
  'properties.transaction.timeout.ms' = '900000',
  'key.format' = 'json',
  'key.fields' = 'prodId',
  'value.format' = 'json'
) LIKE printed_counts (EXCLUDING OPTIONS);

-- The limits are far above Kafka's 1 MB, or a large message would not fit beside its cause.
CREATE TEMPORARY TABLE dead_letters (
  message BYTES,
  headers MAP<STRING, BYTES> METADATA
) WITH (
  'connector' = 'kafka',
  'topic' = 'product-dead-letters',
  'properties.bootstrap.servers' = 'localhost:9092',
  'properties.max.request.size' = '67108864',
  'properties.buffer.memory' = '67108864',
  'sink.delivery-guarantee' = 'exactly-once',
  'sink.transactional-id-prefix' = 'product-dead-letters',
  'properties.transaction.timeout.ms' = '900000',
  'format' = 'raw'
);

EXECUTE STATEMENT SET
BEGIN
  INSERT INTO printed_counts SELECT * FROM counts;

  INSERT INTO product_counts SELECT * FROM counts;

  INSERT INTO dead_letters
  SELECT message, MAP['cause', ENCODE(cause, 'UTF-8'),
                      'partition', ENCODE(CAST(source_partition AS STRING), 'UTF-8'),
                      'offset', ENCODE(CAST(source_offset AS STRING), 'UTF-8')]
  FROM rejected;
END;

SET 'parallelism.default' = '2';
SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.allow-latency' = '1 h';
SET 'table.exec.mini-batch.size' = '3';
SET 'table.optimizer.agg-phase-strategy' = 'TWO_PHASE';

CREATE TABLE sales (amount BIGINT) WITH (
  'connector' = 'datagen',
  'fields.amount.kind' = 'sequence',
  'fields.amount.start' = '1',
  'fields.amount.end' = '1000'
);

CREATE VIEW shops AS
SELECT CAST(MOD(amount, 10) AS INT) AS shop, SUM(amount) AS revenue FROM sales GROUP BY MOD(amount, 10);

CREATE VIEW regions AS
SELECT MOD(shop, 2) AS region, weighted_avg(revenue, shop + 1) AS revenue,
  weighted_mean(revenue, shop + 1) AS exact_revenue
FROM shops GROUP BY MOD(shop, 2);

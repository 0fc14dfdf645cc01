-- The smallest aggregate, in streaming and in batch.

CREATE TEMPORARY FUNCTION max_price AS 'dev.udfkit.examples.maxprice.MaxPrice';

CREATE TEMPORARY VIEW prices (price) AS VALUES (6), (3), (5), (8), (4);

-- Streaming: a higher price takes the old result back (-U) and gives the new one (+U).
SELECT max_price(price) AS highest FROM prices;

SET 'execution.runtime-mode' = 'batch';

-- Batch: only the final result.
SELECT max_price(price) AS highest FROM prices;

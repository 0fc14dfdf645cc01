CREATE TEMPORARY FUNCTION return_rate AS 'com.example.my_functions.ReturnRate';

CREATE TABLE orders (product STRING, returned BOOLEAN) WITH (
  'connector' = 'kafka', 'topic' = 'orders', 'format' = 'json',
  'properties.bootstrap.servers' = 'kafka.example.com:9092');

CREATE TABLE rates (product STRING, rate DOUBLE, PRIMARY KEY (product) NOT ENFORCED) WITH (
  'connector' = 'jdbc', 'url' = 'jdbc:postgresql://db.example.com/shop', 'table-name' = 'rates');

INSERT INTO rates SELECT product, return_rate(returned) FROM orders GROUP BY product;

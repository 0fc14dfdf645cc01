-- Functions from plain methods: a parser with dead letters, a fee, a generic function and an async lookup.

-- The example starts a stub of the rate service on loopback, and puts its address here.
SET 'pipeline.global-job-parameters' = 'rates.url:ADDRESS';

-- The compiler has written each class from a method: Fees_CardFee from Fees.cardFee.
CREATE TEMPORARY FUNCTION parse_payment AS 'dev.udfkit.examples.payments.Messages_ParsePayment';
CREATE TEMPORARY FUNCTION card_fee AS 'dev.udfkit.examples.payments.Fees_CardFee';
CREATE TEMPORARY FUNCTION take_last AS 'dev.udfkit.examples.payments.Lists_TakeLast';
CREATE TEMPORARY FUNCTION euro_rate AS 'dev.udfkit.examples.payments.Rates_EuroRate';

CREATE TEMPORARY VIEW messages AS
SELECT * FROM UNNEST(ARRAY[
  CAST('{"id": "a", "amount": 100.00, "currency": "EUR"}' AS STRING),
  '{"id": "b", "amount": 2500.50, "currency": "USD"}',
  '{"id": "c", "amount": 7, "currency": "XTS"}',
  '{"id": "d", "currency": "EUR"}',
  '{"id": "e", "amount": 1e12, "currency": "JPY"}'
]) AS messages (message);

CREATE TEMPORARY VIEW parsed AS
SELECT message, parse_payment(message) AS payment FROM messages;

-- Dead letters: the query has the message, and the function says what is wrong with it.
SELECT message, p.payment.error FROM parsed AS p WHERE p.payment.error IS NOT NULL;

CREATE TEMPORARY VIEW payments AS
SELECT p.payment.id, p.payment.amount, p.payment.currency
FROM parsed AS p WHERE p.payment.error IS NULL;

-- Fees: the cap may be left out.
SELECT id,
  card_fee(amount, 140, 25, currency <> 'EUR') AS fee,
  card_fee(amount, 140, 25, currency <> 'EUR', 5000) AS capped
FROM payments;

-- Any array: the result has the type of the argument.
SELECT take_last(ARRAY[id, currency], 1) AS texts, take_last(ARRAY[amount, -amount], 5) AS numbers
FROM payments;

-- Rates: several lookups are in flight at once, and an unknown currency gives NULL.
SELECT id, euro_rate(currency) AS rate FROM payments;

ADD JAR '/opt/flink/usrlib/shop-functions-1.0.jar';
LOAD MODULE `shop_functions`;
SELECT mask_email('ada@example.com'), word FROM LATERAL TABLE(words('Tea, or café?')) AS t(word);

CREATE TEMPORARY FUNCTION `mask_email` AS 'org.acme.udf.Emails_MaskEmail' USING JAR '/opt/flink/usrlib/shop-functions-1.0.jar';
CREATE TEMPORARY FUNCTION `weighted_avg` AS 'org.acme.udf.WeightedAvg' USING JAR '/opt/flink/usrlib/shop-functions-1.0.jar';
CREATE TEMPORARY FUNCTION `weighted_mean` AS 'org.acme.udf.WeightedMean' USING JAR '/opt/flink/usrlib/shop-functions-1.0.jar';
CREATE TEMPORARY FUNCTION `words` AS 'org.acme.udf.Words_Split' USING JAR '/opt/flink/usrlib/shop-functions-1.0.jar';

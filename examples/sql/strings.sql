-- Scalar and table functions: a length, a job parameter, and a split into rows and columns.

-- Choose names with care: a function named like a built-in, such as abs, loses to it in silence.
CREATE TEMPORARY FUNCTION string_length AS 'dev.udfkit.examples.strings.StringLength';
CREATE TEMPORARY FUNCTION compressed_size AS 'dev.udfkit.examples.strings.CompressedSize';
CREATE TEMPORARY FUNCTION split_fields AS 'dev.udfkit.examples.strings.Split';
CREATE TEMPORARY FUNCTION split_to_tuples AS 'dev.udfkit.examples.strings.SplitToTuples';
CREATE TEMPORARY FUNCTION split_to_rows AS 'dev.udfkit.examples.strings.SplitToRows';

-- Beside CHAR_LENGTH: an emoji is one character, and NULL gives NULL.
SELECT word, string_length(word) AS counted, CHAR_LENGTH(word) AS built_in
FROM UNNEST(ARRAY[CAST('hello' AS STRING), '牛奶', '😀', CAST(NULL AS STRING)]) AS words (word);

CREATE TEMPORARY VIEW lines AS
SELECT * FROM UNNEST(ARRAY[CAST('a|b' AS STRING), 'x||', CAST(NULL AS STRING)]) AS lines (line);

-- CROSS JOIN: a line that yields nothing is dropped.
SELECT line, field
FROM lines CROSS JOIN LATERAL TABLE(split_fields(line)) AS fields (field);

-- LEFT JOIN: it is kept, with NULL.
SELECT line, field
FROM lines LEFT JOIN LATERAL TABLE(split_fields(line)) AS fields (field) ON TRUE;

-- Columns from a tuple: the query names them.
SELECT field, place, total
FROM lines CROSS JOIN LATERAL TABLE(split_to_tuples(line)) AS fields (field, place, total);

-- Columns from a row: the function's type hint names them.
SELECT field, place, total
FROM lines CROSS JOIN LATERAL TABLE(split_to_rows(line));

-- Without the job parameter: open picks its default level.
SELECT n AS letters, compressed_size(REPEAT('a', n)) AS size
FROM (VALUES (10), (1000)) AS lengths (n);

-- Job parameters go in this option. A SET of compression.level itself is ignored in silence.
SET 'pipeline.global-job-parameters' = 'compression.level:0';

-- With the job parameter: level 0 stores the text as it is, in a frame of 11 bytes.
SELECT n AS letters, compressed_size(REPEAT('a', n)) AS size
FROM (VALUES (10), (1000)) AS lengths (n);

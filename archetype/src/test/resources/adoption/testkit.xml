<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-testkit</artifactId>
  <version>0.3.0</version>
  <scope>test</scope>
</dependency>

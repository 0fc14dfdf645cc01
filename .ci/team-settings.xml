<?xml version="1.0" encoding="UTF-8"?>
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <profiles>
    <profile>
      <id>team</id>
      <repositories>
        <repository>
          <id>team</id>
          <url>${env.TEAM_REPOSITORY}</url>
        </repository>
      </repositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>team</activeProfile>
  </activeProfiles>
</settings>

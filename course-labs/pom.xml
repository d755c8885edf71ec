<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdw</groupId>
    <artifactId>dvdw</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>course-labs</artifactId>
  <description>Course labs: handouts, sandboxes and marking.</description>
</project>

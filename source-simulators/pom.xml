<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdw</groupId>
    <artifactId>dvdw</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>source-simulators</artifactId>
  <description>A simulated rental chain, its five source systems, its faults, and the audit against its ground truth.</description>

  <dependencies>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-schema</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.opencsv</groupId>
      <artifactId>opencsv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.poi</groupId>
      <artifactId>poi-ooxml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-to-slf4j</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>

    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

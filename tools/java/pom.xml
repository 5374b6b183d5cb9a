<?xml version="1.0" encoding="UTF-8"?>
<!-- The Maven plugin. tools/java/build runs this with -Drevision=VERSION, and builds the other jars with javac. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>classlint</groupId>
  <artifactId>classlint-maven-plugin</artifactId>
  <version>${revision}</version>
  <packaging>maven-plugin</packaging>
  <description>Checks that the JVM can load, link and resolve a project's classes.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <revision>0-SNAPSHOT</revision>
    <output>${project.basedir}/../../build/maven-plugin</output>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>8</maven.compiler.release>
    <version.maven-core>3.8.7</version.maven-core>
    <version.plexus-utils>3.4.2</version.plexus-utils>
    <version.maven-compiler-plugin>3.10.1</version.maven-compiler-plugin>
    <version.maven-plugin-plugin>3.7.1</version.maven-plugin-plugin>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${version.maven-core}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${version.maven-plugin-plugin}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>${version.plexus-utils}</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${output}</directory>
    <sourceDirectory>src</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>${version.maven-compiler-plugin}</version>
        <configuration>
          <includes>
            <include>classlint/ClasslintException.java</include>
            <include>classlint/launch/*.java</include>
            <include>classlint/maven/*.java</include>
          </includes>
          <proc>none</proc>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <arg>-Xlint:all,-options,-path</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${version.maven-plugin-plugin}</version>
        <configuration>
          <goalPrefix>classlint</goalPrefix>
          <extractors>
            <extractor>java-annotations</extractor>
          </extractors>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.millrace</groupId>
  <artifactId>millrace-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Millrace parent</name>

  <modules>
    <module>impl</module>
    <module>toolkit</module>
    <module>tune</module>
    <module>benchmarks</module>
    <module>stress</module>
    <module>integrations/control</module>
    <module>integrations/spring-boot-starter</module>
    <module>integrations/adapters</module>
    <module>integrations/clients</module>
    <module>baseline</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed date in every jar, so that two builds of one commit give the same bytes. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <guava.version>33.8.0-jre</guava.version>
    <micrometer.version>1.18.0</micrometer.version>
    <excludedGroups>integration,slow</excludedGroups>
    <!-- The linters take minutes in a new clone, so they run with the slow tests. -->
    <lint.phase>none</lint.phase>
    <!-- The last Error Prone that runs on JDK 17. -->
    <errorprone.version>2.42.0</errorprone.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.millrace</groupId>
        <artifactId>millrace</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.millrace</groupId>
        <artifactId>millrace-control</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Annotations for the checkers: nothing needs them at run time. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.errorprone</groupId>
      <artifactId>error_prone_annotations</artifactId>
      <version>${errorprone.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <showWarnings>true</showWarnings>
          <failOnWarning>true</failOnWarning>
          <compilerArgs>
            <arg>-Xlint:all,-processing,-missing-explicit-ctor</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>${errorprone.version}</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
          <useModulePath>false</useModulePath>
        </configuration>
        <!-- The linters have passes of their own, so that "package" does not wait for them. These
             stop before generating code, so Maven never skips them as up to date. -->
        <executions>
          <execution>
            <!-- The goal "compile" would make its output the module's artifact, in place of the jar. -->
            <id>lint-main</id>
            <phase>${lint.phase}</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <useModulePath>true</useModulePath>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/lint-main</outputDirectory>
              <proc>none</proc>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>--should-stop=ifNoError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>lint-tests</id>
            <phase>${lint.phase}</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/lint-tests</outputDirectory>
              <proc>none</proc>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>--should-stop=ifNoError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <!-- Later versions refuse, on JDK 25, the last formatter that runs on 17. -->
        <version>3.5.0</version>
        <configuration>
          <java>
            <googleJavaFormat>
              <version>1.28.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <phase>${lint.phase}</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Adds the linters, and the tests tagged "slow". They need nothing but time. -->
      <id>slow</id>
      <activation>
        <property>
          <name>stress.long</name>
        </property>
      </activation>
      <properties>
        <excludedGroups>integration</excludedGroups>
        <lint.phase>pre-integration-test</lint.phase>
      </properties>
    </profile>
    <profile>
      <!-- Adds the linters, the slow tests, and those tagged "integration", which need a browser, a framework or a server. -->
      <id>integration</id>
      <properties>
        <excludedGroups/>
        <lint.phase>pre-integration-test</lint.phase>
      </properties>
    </profile>
    <profile>
      <!-- Plants the bugs, and runs no other test. -->
      <id>planted</id>
      <properties>
        <it.test>PlantedBugs</it.test>
        <failsafe.failIfNoSpecifiedTests>false</failsafe.failIfNoSpecifiedTests>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <skipTests>true</skipTests>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

@echo off
rem Starts the plugin on the Java runtime beside it, or else on the user's.
setlocal
set "JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set "JAVA=%~dp0runtime\bin\java.exe"
"%JAVA%" "@%~dp0jvm.options" %PULUMI_PROXMOX_JAVA_OPTS% -jar "%~dp0lib\pulumi-resource-proxmox.jar" %*

@echo off
rem Runs dvdw from the sibling lib directory. JAVA_OPTS adds or overrides JVM options.
setlocal
rem Programs are named by their full paths, because cmd searches the working directory first.
set "system_directory=%SystemRoot%\System32"
for %%j in (java.exe) do set "java=%%~$PATH:j"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if not exist "%java%" (
    echo dvdw needs Java 25 or newer: put its java on the PATH, or set JAVA_HOME. 1>&2
    exit /b 1
)

rem Java interprets an empty class path entry as the working directory, so those are removed.
set "class_path=%~dp0..\lib\dvdw.jar;%DVDW_CLASSPATH%;"
:remove_empty_entries
set "previous_class_path=%class_path%"
set "class_path=%class_path:;;=;%"
if not "%class_path%"=="%previous_class_path%" goto remove_empty_entries
set "class_path=%class_path:~0,-1%"
rem Before the closing quote, a backslash would escape it.
if "%class_path:~-1%"=="\" set "class_path=%class_path%."

rem The timeout command fails where there is no console.
set "is_terminal=true"
"%system_directory%\timeout.exe" /t 0 >nul 2>&1 || set "is_terminal=false"

rem dvdw writes UTF-8. The code page belongs to the console, so it is restored. chcp would consume redirected input.
set "code_page="
for /f "tokens=2 delims=:." %%p in ('%system_directory%\chcp.com ^<nul 2^>nul') do set "code_page=%%p"
if defined code_page "%system_directory%\chcp.com" 65001 <nul >nul
"%java%" -Xmx256m -Xms64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -Ddvdw.terminal=%is_terminal% %JAVA_OPTS% -cp "%class_path%" dvdw.cli.Dvdw %*
set "exit_code=%errorlevel%"
if defined code_page "%system_directory%\chcp.com" %code_page% <nul >nul
exit /b %exit_code%

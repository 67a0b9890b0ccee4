@echo off
rem Opens the page. A file that is dropped on this one is opened there.
title statreport
if not exist "%~dp0python\python.exe" goto packed
if "%~1" == "" goto empty
"%~dp0python\python.exe" -I -m statreport serve "%~1"
goto ended

:empty
"%~dp0python\python.exe" -I -m statreport serve

:ended
rem Status 2 is a refusal, whose message must stay in sight.
if errorlevel 1 if not errorlevel 3 pause
goto :eof

:packed
echo Unzip the whole folder first: right-click the ZIP file and choose Extract All.
echo Nejprve rozbalte celou slozku: kliknete na ZIP pravym tlacitkem a zvolte Extrahovat vse.
echo Najpierw rozpakuj caly folder: kliknij plik ZIP prawym przyciskiem i wybierz Wyodrebnij wszystkie.
pause

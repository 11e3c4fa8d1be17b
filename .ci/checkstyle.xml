<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Public names are not checked, since the course's platform fixes them. -->
<module name="Checker">
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength"><property name="max" value="110"/></module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="Indentation"/>
    <module name="LeftCurly"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MissingJavadocMethod"/>
    <module name="MissingJavadocType"/>
    <module name="MissingSwitchDefault"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="RedundantImport"/>
    <module name="RightCurly"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="WhitespaceAfter"/>
  </module>
</module>

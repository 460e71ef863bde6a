<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- What neither the formatter nor Error Prone looks at. -->
<module name="Checker">
  <module name="FileLength"><property name="max" value="500"/></module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FinalClass"/>
    <module name="OneTopLevelClass"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="ModifierOrder"/>
    <module name="RedundantModifier"><property name="tokens" value="METHOD_DEF,VARIABLE_DEF,INTERFACE_DEF,ENUM_DEF,RECORD_DEF"/></module>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="MethodLength"><property name="max" value="70"/></module>
    <module name="NestedIfDepth"><property name="max" value="2"/></module>
    <module name="TypeName"/>
    <module name="MemberName"/>
    <module name="ConstantName"><property name="format" value="^[A-Z][A-Z0-9_]*$"/></module>
    <module name="MissingJavadocType"><property name="scope" value="public"/><property name="id" value="publicTypes"/></module>
    <module name="TodoComment"><property name="format" value="(TODO)|(FIXME)"/></module>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="publicTypes"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
</module>

<ServerManagerConfiguration>
  <ProxyGroup name="representations">
    <RepresentationProxy name="GraphArrowsRepresentation"
                         class="vtkGraphArrowsRepresentation"
                         base_proxygroup="internal_representations"
                         base_proxyname="SurfaceRepresentationBase"
                         processes="client|renderserver|dataserver">
      <Documentation>
        Draws a graph's lines as arrows whose width shows the gain, and its points as balls whose
        colour shows the component.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array_any" attribute_type="any"/>
        <InputArrayDomain name="names" attribute_type="point" number_of_components="1" optional="1"/>
        <Documentation>The graph.</Documentation>
      </InputProperty>
      <DoubleVectorProperty name="ArrowWidth" command="SetArrowWidth"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0.1" max="4"/>
        <Documentation>A factor on the width of the arrows.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="SiteSize" command="SetSiteSize"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0" max="4"/>
        <Documentation>A factor on the size of the balls. Zero hides them.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfNames" command="SetNumberOfNames"
                         number_of_elements="1" default_values="32">
        <IntRangeDomain name="range" min="0" max="300"/>
        <Documentation>
          How many sites are named, or components numbered. They are spread over the graph. Names
          that would overlap are left out until you zoom in.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NameFontSize" command="SetNameFontSize"
                         number_of_elements="1" default_values="12">
        <IntRangeDomain name="range" min="6" max="36"/>
        <Documentation>The size of the names, in points.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="NameArray" command="SetNameArray"
                            number_of_elements="1" default_values="Site">
        <ArrayListDomain name="array_list" input_domain_name="names">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          What the labels show: Site, or another column of the sites table, such as name.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>
      <IntVectorProperty name="ScaleBar" command="SetScaleBar"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Show a scale bar while the view looks straight down. Sites at several depths also need a
          parallel projection.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NorthArrow" command="SetNorthArrow"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Where Known"/>
          <Entry value="1" text="Along Y"/>
          <Entry value="2" text="None"/>
        </EnumerationDomain>
        <Documentation>
          North is known for longitude and latitude, and where the reader has a Coordinate System.
          Choose Along Y for a local grid whose y points north.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ShowDate" command="SetShowDate"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Show the date of a record, the dates that a graph was fitted to, or the time since a
          release.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="TrueProportions" command="SetTrueProportions"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          For longitude and latitude, narrow the whole view so that a kilometre east is as long as
          a kilometre north.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="InFront" command="SetInFront"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          While the view looks straight down, draw the graph over all else, such as a base map that
          lies above the well screens.
        </Documentation>
      </IntVectorProperty>
    </RepresentationProxy>

    <Extension name="GeometryRepresentation">
      <RepresentationType subproxy="GraphArrowsRepresentation" text="Graph Arrows"
                          subtype="Surface"/>
      <SubProxy>
        <Proxy name="GraphArrowsRepresentation" proxygroup="representations"
               proxyname="GraphArrowsRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
        <ExposedProperties>
          <PropertyGroup label="Graph Arrows">
            <Property name="ArrowWidth"/>
            <Property name="SiteSize"/>
            <Property name="NumberOfNames"/>
            <Property name="NameArray"/>
            <Property name="NameFontSize"/>
            <Property name="ScaleBar"/>
            <Property name="NorthArrow"/>
            <Property name="ShowDate"/>
            <Property name="TrueProportions"/>
            <Property name="InFront"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                       property="Representation" value="Graph Arrows"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>

    <!-- The same for what a Threshold or a Clip leaves of a graph. -->
    <Extension name="UnstructuredGridRepresentation">
      <RepresentationType subproxy="GraphArrowsRepresentation" text="Graph Arrows"
                          subtype="Surface"/>
      <SubProxy>
        <Proxy name="GraphArrowsRepresentation" proxygroup="representations"
               proxyname="GraphArrowsRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
        <ExposedProperties>
          <PropertyGroup label="Graph Arrows">
            <Property name="ArrowWidth"/>
            <Property name="SiteSize"/>
            <Property name="NumberOfNames"/>
            <Property name="NameArray"/>
            <Property name="NameFontSize"/>
            <Property name="ScaleBar"/>
            <Property name="NorthArrow"/>
            <Property name="ShowDate"/>
            <Property name="TrueProportions"/>
            <Property name="InFront"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                       property="Representation" value="Graph Arrows"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
